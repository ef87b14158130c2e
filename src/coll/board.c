#include "coll/board.h"

#include "host/tags.h"

#include <sched.h>

enum {
    SPINS_BEFORE_YIELDING = 1024
};

bool board_create(const struct group *group, struct board *board)
{
    *board = (struct board){
        .size = group->size, .rank = group->rank, .step = 1, .parent = group->parent};
    if (!mapping_create(group, (size_t)group->size * sizeof(struct desk), &board->mapping))
        return false;
    board->desks = board->mapping.memory;
    return true;
}

void board_destroy(const struct board *board)
{
    mapping_destroy(&board->mapping);
}

static void relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

void board_wait_until(const struct board *board, const _Atomic uint64_t *number, uint64_t least)
{
    int spins_left = board->mapping.is_short_of_cores ? 0 : SPINS_BEFORE_YIELDING;
    while (atomic_load_explicit(number, memory_order_acquire) < least) {
        if (spins_left > 0) {
            spins_left--;
            relax();
            continue;
        }
        /* A probe that finds a message makes no progress. */
        host.Iprobe(MPI_ANY_SOURCE, HOST_TAG_NEVER_SENT, board->parent, &(int){0},
                    MPI_STATUS_IGNORE);
        sched_yield();
    }
}

void board_wait_for_all(struct board *board, uint64_t step)
{
    board->all_finished = UINT64_MAX;
    for (const struct desk *desk = board->desks; desk < board->desks + board->size; desk++) {
        board_wait_until(board, &desk->finished, step);
        uint64_t finished = atomic_load_explicit(&desk->finished, memory_order_acquire);
        if (finished < board->all_finished)
            board->all_finished = finished;
    }
}
