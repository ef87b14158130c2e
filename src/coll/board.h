/* How the ranks of a node pass data through shared memory. All take the same numbered steps. In a
 * step, a rank may post a note on its own desk and read the notes of others. Desks are rings, so a
 * rank that only posts can run ahead, as the root of a broadcast does. */
#ifndef PVARIUM_COLL_BOARD_H
#define PVARIUM_COLL_BOARD_H

#include "coll/mapping.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    BOARD_NOTES = 32,
    BOARD_NOTE_BYTES = 48, /* with its head, one cache line */
    BOARD_TRAYS = 4,
    BOARD_TRAY_BYTES = 65536 /* the most for one step */
};

enum phase {
    PHASE_POSTED,
    PHASE_FOLDED,
    PHASES
};

struct note {
    alignas(64) _Atomic uint64_t stamp; /* its step and phase */
    uint64_t bytes;                     /* from this step to the end of the collective */
    char data[BOARD_NOTE_BYTES];
};

struct desk {
    alignas(128) _Atomic uint64_t finished; /* the last step that its rank has left */
    alignas(128) struct note notes[BOARD_NOTES];
    char trays[BOARD_TRAYS][BOARD_TRAY_BYTES];
};

struct board {
    struct mapping mapping;
    struct desk *desks;
    int size, rank;
    uint64_t step;
    uint64_t all_finished; /* as last seen */
    MPI_Comm parent;
};

/* Collective over the group, and fails on all its ranks or on none. */
bool board_create(const struct group *group, struct board *board);
void board_destroy(const struct board *board);

/* Each keeps MPI progressing, since the rank that is awaited may be waiting for this one there. */
void board_wait_until(const struct board *board, const _Atomic uint64_t *number, uint64_t least);
void board_wait_for_all(struct board *board, uint64_t step);

static inline struct note *board_note(const struct board *board, int member)
{
    return &board->desks[member].notes[board->step % BOARD_NOTES];
}

/* Where that member's data lies in this step. `bytes` is that of its note. */
static inline char *board_data(const struct board *board, int member, size_t bytes)
{
    return bytes <= BOARD_NOTE_BYTES ? board_note(board, member)->data
                                     : board->desks[member].trays[board->step % BOARD_TRAYS];
}

/* Returns this rank's board_data, once nobody reads what lay there before. */
static inline char *board_claim(struct board *board, size_t bytes)
{
    uint64_t lead = bytes <= BOARD_NOTE_BYTES ? BOARD_NOTES : BOARD_TRAYS;
    if (board->step > board->all_finished + lead)
        board_wait_for_all(board, board->step - lead);
    return board_data(board, board->rank, bytes);
}

static inline void board_stamp(const struct board *board, enum phase phase)
{
    atomic_store_explicit(&board_note(board, board->rank)->stamp, board->step * PHASES + phase,
                          memory_order_release);
}

static inline void board_post(const struct board *board, size_t bytes)
{
    board_note(board, board->rank)->bytes = bytes;
    board_stamp(board, PHASE_POSTED);
}

/* Takes the cache line of this rank's next note from its readers, with a stamp that tells them
 * nothing new. The next post would otherwise have to wait for that. */
static inline void board_warm_next_note(const struct board *board)
{
    struct note *next = &board->desks[board->rank].notes[(board->step + 1) % BOARD_NOTES];
    atomic_store_explicit(&next->stamp, board->step * PHASES, memory_order_release);
}

/* Returns the bytes of that member's note. */
static inline size_t board_await(const struct board *board, int member, enum phase phase)
{
    const struct note *note = board_note(board, member);
    uint64_t stamp = board->step * PHASES + phase;
    if (atomic_load_explicit(&note->stamp, memory_order_acquire) < stamp)
        board_wait_until(board, &note->stamp, stamp);
    return note->bytes;
}

static inline void board_finish_step(struct board *board)
{
    atomic_store_explicit(&board->desks[board->rank].finished, board->step++, memory_order_release);
}

#endif
