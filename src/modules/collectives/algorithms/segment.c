#include "modules/collectives/algorithms/segment.h"

#include "common/array.h"
#include "mpi/tags.h"

#include <sched.h>

enum {
    SPINS_BEFORE_YIELDING = 1024
};

bool segment_create(const struct group *group, struct segment *segment)
{
    *segment = (struct segment){
        .size = group->size, .rank = group->rank, .step = 1, .parent = group->parent};
    if (!mapping_create(group, (size_t)group->size * sizeof(struct desk), &segment->mapping))
        return false;
    segment->desks = segment->mapping.memory;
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

void segment_wait_until(const struct segment *segment, const _Atomic uint64_t *number,
                        uint64_t least)
{
    int spins_left = segment->mapping.is_short_of_cores ? 0 : SPINS_BEFORE_YIELDING;
    while (atomic_load_explicit(number, memory_order_acquire) < least) {
        if (spins_left > 0) {
            spins_left--;
            relax();
            continue;
        }
        /* A probe that finds a message makes no progress. */
        pmpi.Iprobe(MPI_ANY_SOURCE, OWN_TAG_NEVER_SENT, segment->parent, &(int){0},
                    MPI_STATUS_IGNORE);
        sched_yield();
    }
}

void segment_wait_for_all(struct segment *segment, uint64_t step)
{
    segment->all_finished = UINT64_MAX;
    ARRAY_FOR_EACH(desk, segment->desks, segment->size) {
        segment_wait_until(segment, &desk->finished, step);
        uint64_t finished = atomic_load_explicit(&desk->finished, memory_order_acquire);
        if (finished < segment->all_finished)
            segment->all_finished = finished;
    }
}
