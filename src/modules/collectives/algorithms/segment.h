/* How the ranks of a node pass data through shared memory. All take the same numbered steps. In a
 * step, a rank may post a note on its own desk and read the notes of others. Desks are rings, so a
 * rank that only posts can run ahead, as the root of a broadcast does. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SEGMENT_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SEGMENT_H

#include "modules/collectives/algorithms/mapping.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    SEGMENT_NOTES = 32,
    SEGMENT_NOTE_BYTES = 48,   /* with its head, one cache line */
    SEGMENT_SLIP_BYTES = 1024, /* each note has one, for data that it cannot hold */
    SEGMENT_TRAYS = 4,
    SEGMENT_TRAY_BYTES = 65536 /* the most for one step */
};

enum phase {
    PHASE_POSTED,
    PHASE_FOLDED,
    PHASES
};

struct note {
    alignas(64) _Atomic uint64_t stamp; /* its step and phase */
    uint64_t bytes;                     /* from this step to the end of the collective */
    char data[SEGMENT_NOTE_BYTES];
};

struct desk {
    alignas(128) _Atomic uint64_t finished; /* the last step that its rank has left */
    alignas(128) struct note notes[SEGMENT_NOTES];
    char slips[SEGMENT_NOTES][SEGMENT_SLIP_BYTES];
    char trays[SEGMENT_TRAYS][SEGMENT_TRAY_BYTES];
};

struct segment {
    struct mapping mapping;
    struct desk *desks;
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

static inline struct note *segment_note(const struct segment *segment, int member)
{
    return &segment->desks[member].notes[segment->step % SEGMENT_NOTES];
}

/* Where that member's data lies in this step. `bytes` is that of its note. */
static inline char *segment_data(const struct segment *segment, int member, size_t bytes)
{
    struct desk *desk = &segment->desks[member];
    return bytes <= SEGMENT_NOTE_BYTES   ? segment_note(segment, member)->data
           : bytes <= SEGMENT_SLIP_BYTES ? desk->slips[segment->step % SEGMENT_NOTES]
                                         : desk->trays[segment->step % SEGMENT_TRAYS];
}

/* Returns this rank's segment_data, once nobody reads what lay there before. */
static inline char *segment_claim(struct segment *segment, size_t bytes)
{
    uint64_t lead = bytes <= SEGMENT_SLIP_BYTES ? SEGMENT_NOTES : SEGMENT_TRAYS;
    if (segment->step > segment->all_finished + lead)
        segment_wait_for_all(segment, segment->step - lead);
    return segment_data(segment, segment->rank, bytes);
}

static inline void segment_stamp(const struct segment *segment, enum phase phase)
{
    atomic_store_explicit(&segment_note(segment, segment->rank)->stamp,
                          segment->step * PHASES + phase, memory_order_release);
}

static inline void segment_post(const struct segment *segment, size_t bytes)
{
    segment_note(segment, segment->rank)->bytes = bytes;
    segment_stamp(segment, PHASE_POSTED);
}

/* Takes the cache line of this rank's next note from its readers, with a stamp that tells them
 * nothing new. The next post would otherwise have to wait for that. */
static inline void segment_warm_next_note(const struct segment *segment)
{
    struct note *next = &segment->desks[segment->rank].notes[(segment->step + 1) % SEGMENT_NOTES];
    atomic_store_explicit(&next->stamp, segment->step * PHASES, memory_order_release);
}

/* Returns the bytes of that member's note. */
static inline size_t segment_await(struct segment *segment, int member, enum phase phase)
{
    const struct note *note = segment_note(segment, member);
    uint64_t stamp = segment->step * PHASES + phase;
    if (atomic_load_explicit(&note->stamp, memory_order_acquire) < stamp)
        segment_wait_until(segment, &note->stamp, stamp);
    return note->bytes;
}

static inline void segment_finish_step(struct segment *segment)
{
    atomic_store_explicit(&segment->desks[segment->rank].finished, segment->step++,
                          memory_order_release);
}

#endif
