#include "modules/collectives/algorithms/segment.h"

#include "common/array.h"
#include "mpi/tags.h"

#include <sched.h>
#include <sys/param.h>

enum {
    LEAST_SPINS = 16,
    MOST_SPINS = 1024,
    YIELDS_PER_PROBE = 4
};

bool segment_create(const struct group *group, struct segment *segment)
{
    *segment = (struct segment){.size = group->size,
                                .rank = group->rank,
                                .step = 1,
                                .spins = MOST_SPINS,
                                .parent = group->parent};
    if (!mapping_create(group, (size_t)group->size * sizeof(struct mailbox), &segment->mapping))
        return false;
    segment->mailboxes = segment->mapping.memory;
    return true;
}

void segment_destroy(const struct segment *segment)
{
    mapping_destroy(&segment->mapping);
}

static void relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/* Spinning is in vain while another process has the awaited rank's core, so it adapts. */
void segment_wait_until(struct segment *segment, const _Atomic uint64_t *number, uint64_t least)
{
    int spins_left = segment->mapping.is_short_of_cores ? 0 : segment->spins;
    unsigned yields = 0;
    while (atomic_load_explicit(number, memory_order_acquire) < least) {
        if (spins_left > 0) {
            spins_left--;
            relax();
            continue;
        }
        /* A probe that finds a message makes no progress. */
        if (++yields % YIELDS_PER_PROBE == 0)
            pmpi.Iprobe(MPI_ANY_SOURCE, OWN_TAG_NEVER_SENT, segment->parent, &(int){0},
                        MPI_STATUS_IGNORE);
        sched_yield();
    }
    segment->spins =
        spins_left > 0 ? MIN(2 * segment->spins, MOST_SPINS) : MAX(segment->spins / 4, LEAST_SPINS);
}

void segment_wait_for_all(struct segment *segment, uint64_t step)
{
    segment->all_finished = UINT64_MAX;
    ARRAY_FOR_EACH(mailbox, segment->mailboxes, segment->size) {
        segment_wait_until(segment, &mailbox->finished, step);
        uint64_t finished = atomic_load_explicit(&mailbox->finished, memory_order_acquire);
        if (finished < segment->all_finished)
            segment->all_finished = finished;
    }
}
