/* How the ranks of a node pass data through shared memory. All take the same numbered steps. In a
 * step, a rank may post a cell in its own mailbox and read the cells of others. Mailboxes are
 * rings, so a rank that only posts can run ahead, as the root of a broadcast does. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SEGMENT_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SEGMENT_H

#include "modules/collectives/algorithms/mapping.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    SEGMENT_CELLS = 32,
    SEGMENT_CELL_BYTES = 48,    /* with its head, one cache line */
    SEGMENT_SHORT_BYTES = 1024, /* of the buffer that each cell has for more */
    SEGMENT_BUFFERS = 4,
    SEGMENT_BUFFER_BYTES = 65536 /* the most for one step */
};

enum phase {
    PHASE_POSTED,
    PHASE_FOLDED,
    PHASES
};

struct cell {
    alignas(64) _Atomic uint64_t stamp; /* its step and phase */
    uint64_t bytes;                     /* from this step to the end of the collective */
    char data[SEGMENT_CELL_BYTES];
};

struct mailbox {
    alignas(128) _Atomic uint64_t finished; /* the last step that its rank has left */
    alignas(128) struct cell cells[SEGMENT_CELLS];
    char short_buffers[SEGMENT_CELLS][SEGMENT_SHORT_BYTES];
    char buffers[SEGMENT_BUFFERS][SEGMENT_BUFFER_BYTES];
};

struct segment {
    struct mapping mapping;
    struct mailbox *mailboxes;
    int size, rank;
    int spins; /* before a waiting rank yields its core */
    uint64_t step;
    uint64_t all_finished; /* as last seen */
    MPI_Comm parent;
};

/* Collective over the group, and fails on all its ranks or on none. */
bool segment_create(const struct group *group, struct segment *segment);
void segment_destroy(const struct segment *segment);

/* Each keeps MPI progressing, since the rank that is awaited may be waiting for this one there. */
void segment_wait_until(struct segment *segment, const _Atomic uint64_t *number, uint64_t least);
void segment_wait_for_all(struct segment *segment, uint64_t step);

static inline struct cell *segment_cell(const struct segment *segment, int member)
{
    return &segment->mailboxes[member].cells[segment->step % SEGMENT_CELLS];
}

/* Where that member's data lies in this step. `bytes` is that of its cell. */
static inline char *segment_data(const struct segment *segment, int member, size_t bytes)
{
    struct mailbox *mailbox = &segment->mailboxes[member];
    return bytes <= SEGMENT_CELL_BYTES    ? segment_cell(segment, member)->data
           : bytes <= SEGMENT_SHORT_BYTES ? mailbox->short_buffers[segment->step % SEGMENT_CELLS]
                                          : mailbox->buffers[segment->step % SEGMENT_BUFFERS];
}

/* Returns this rank's segment_data, once nobody reads what lay there before. */
static inline char *segment_claim(struct segment *segment, size_t bytes)
{
    uint64_t lead = bytes <= SEGMENT_SHORT_BYTES ? SEGMENT_CELLS : SEGMENT_BUFFERS;
    if (segment->step > segment->all_finished + lead)
        segment_wait_for_all(segment, segment->step - lead);
    return segment_data(segment, segment->rank, bytes);
}

static inline void segment_stamp(const struct segment *segment, enum phase phase)
{
    atomic_store_explicit(&segment_cell(segment, segment->rank)->stamp,
                          segment->step * PHASES + phase, memory_order_release);
}

static inline void segment_post(const struct segment *segment, size_t bytes)
{
    segment_cell(segment, segment->rank)->bytes = bytes;
    segment_stamp(segment, PHASE_POSTED);
}

/* Takes the cache line of this rank's next cell from its readers, with a stamp that tells them
 * nothing new. The next post would otherwise have to wait for that. */
static inline void segment_warm_next_note(const struct segment *segment)
{
    struct cell *next =
        &segment->mailboxes[segment->rank].cells[(segment->step + 1) % SEGMENT_CELLS];
    atomic_store_explicit(&next->stamp, segment->step * PHASES, memory_order_release);
}

/* Returns the bytes of that member's cell. */
static inline size_t segment_await(struct segment *segment, int member, enum phase phase)
{
    const struct cell *cell = segment_cell(segment, member);
    uint64_t stamp = segment->step * PHASES + phase;
    if (atomic_load_explicit(&cell->stamp, memory_order_acquire) < stamp)
        segment_wait_until(segment, &cell->stamp, stamp);
    return cell->bytes;
}

static inline void segment_finish_step(struct segment *segment)
{
    atomic_store_explicit(&segment->mailboxes[segment->rank].finished, segment->step++,
                          memory_order_release);
}

#endif
