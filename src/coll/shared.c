#include "coll/shared.h"

#include "traffic/count.h"
#include "util/compiler.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* Past this for all ranks together, each rank folds a slice, and not each collector all. */
    MOST_BYTES_FOLDED_WHOLE = 4096,
    /* Past this, one rank folds for all, since their reads would grow with its square. */
    MOST_RANKS_THAT_ALL_FOLD = 8
};

/* One step's part of a task. */
struct chunk {
    const char *input;
    char *output;
    size_t bytes, bytes_left;
    int count;
};

/* A single number is the commonest, and needs no call. */
ALWAYS_INLINE void copy(void *to, const void *from, size_t bytes)
{
    if (bytes == sizeof(double))
        memmove(to, from, sizeof(double));
    else if (bytes == sizeof(int))
        memmove(to, from, sizeof(int));
    else if (bytes > 0 && to != from)
        memcpy(to, from, bytes);
}

ALWAYS_INLINE void post(struct board *board, const void *data, size_t bytes, size_t bytes_left)
{
    copy(board_claim(board, bytes_left), data, bytes);
    board_post(board, bytes_left);
}

/* The others follow the root's length, so that they stay in step even if theirs is wrong. */
int shared_bcast(struct board *board, int root, void *buffer, size_t bytes)
{
    size_t done = 0, left;
    do {
        left = board->rank == root ? bytes - done : board_await(board, root, PHASE_POSTED);
        size_t length = MIN(left, BOARD_TRAY_BYTES);
        if (board->rank == root)
            post(board, (char *)buffer + done, length, left);
        else if (done < bytes)
            copy((char *)buffer + done, board_data(board, root, left), MIN(length, bytes - done));
        board_finish_step(board);
        done += length;
    } while (left > BOARD_TRAY_BYTES);
    return done > bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS;
}

ALWAYS_INLINE const char *await_data(const struct board *board, int member,
                                     const struct chunk *chunk, int *status)
{
    if (board_await(board, member, PHASE_POSTED) != chunk->bytes_left)
        *status = MPI_ERR_TRUNCATE;
    return board_data(board, member, chunk->bytes_left);
}

ALWAYS_INLINE const char *operand_of(const struct board *board, int member,
                                     const struct chunk *chunk, int *status)
{
    return member == board->rank && chunk->input != chunk->output
               ? chunk->input
               : await_data(board, member, chunk, status);
}

ALWAYS_INLINE int fold_whole(struct board *board, const struct task *task,
                             const struct chunk *chunk)
{
    int status = MPI_SUCCESS;
    post(board, chunk->input, chunk->bytes, chunk->bytes_left);
    if (!task->has_output)
        return status;
    copy(chunk->output, operand_of(board, board->size - 1, chunk, &status), chunk->bytes);
    for (int member = board->size - 2; member >= 0; member--)
        element_fold(task->element, operand_of(board, member, chunk, &status), chunk->output,
                     chunk->count);
    board_warm_next_note(board);
    return status;
}

static size_t slice_start(const struct board *board, const struct task *task,
                          const struct chunk *chunk, int member)
{
    return (size_t)((int64_t)chunk->count * member / board->size * task->element->size);
}

/* A rank folds its slice on the next rank's desk, where one operand already lies. */
static int fold_slices(struct board *board, const struct task *task, const struct chunk *chunk)
{
    int status = MPI_SUCCESS, size = board->size, rank = board->rank;
    size_t start = slice_start(board, task, chunk, rank);
    size_t end = slice_start(board, task, chunk, rank + 1);
    char *own = board_claim(board, chunk->bytes_left);
    copy(own, chunk->input, start);
    copy(own + end, chunk->input + end, chunk->bytes - end);
    board_post(board, chunk->bytes_left);

    MPI_Count count = (MPI_Count)(end - start) / task->element->size;
    char *result = (char *)await_data(board, (rank + 1) % size, chunk, &status) + start;
    element_fold(task->element, chunk->input + start, result, count);
    for (int distance = 2; distance < size; distance++)
        element_fold(task->element,
                     await_data(board, (rank + distance) % size, chunk, &status) + start, result,
                     count);
    board_stamp(board, PHASE_FOLDED);

    for (int distance = 0; task->has_output && status == MPI_SUCCESS && distance < size;
         distance++) {
        int member = (rank + distance) % size;
        board_await(board, member, PHASE_FOLDED);
        start = slice_start(board, task, chunk, member);
        copy(chunk->output + start,
             board_data(board, (member + 1) % size, chunk->bytes_left) + start,
             slice_start(board, task, chunk, member + 1) - start);
    }
    return status;
}

static int fold_predecessors(struct board *board, const struct task *task,
                             const struct chunk *chunk)
{
    int status = MPI_SUCCESS;
    if (board->rank < board->size - 1)
        post(board, chunk->input, chunk->bytes, chunk->bytes_left);
    copy(chunk->output, chunk->input, chunk->bytes);
    for (int member = board->rank - 1; member >= 0; member--)
        element_fold(task->element, await_data(board, member, chunk, &status), chunk->output,
                     chunk->count);
    return status;
}

typedef int step_function(struct board *board, const struct task *task, const struct chunk *chunk);

ALWAYS_INLINE int take_steps(struct board *board, const struct task *task, step_function *step)
{
    const struct element *element = task->element;
    int status = MPI_SUCCESS;
    MPI_Count first = 0;
    do {
        MPI_Count count = task->count - first;
        size_t bytes_left = (size_t)(count * element->size);
        if (bytes_left > BOARD_TRAY_BYTES)
            count = BOARD_TRAY_BYTES / element->size;
        struct chunk chunk = {element_at(element, task->input, first),
                              element_at(element, task->output, first),
                              (size_t)(count * element->size), bytes_left, (int)count};
        keep_first_error(&status, step(board, task, &chunk));
        board_finish_step(board);
        first += count;
    } while (first < task->count);
    return status;
}

static bool is_folded_whole(const struct board *board, const struct task *task)
{
    MPI_Count bytes = task_bytes(task);
    return bytes <= BOARD_NOTE_BYTES || bytes <= MOST_BYTES_FOLDED_WHOLE / board->size;
}

__attribute__((noinline)) static int reduce_in_trays(struct board *board, const struct task *task)
{
    return is_folded_whole(board, task) ? take_steps(board, task, fold_whole)
                                        : take_steps(board, task, fold_slices);
}

int shared_reduce(struct board *board, const struct task *task)
{
    size_t bytes = (size_t)task_bytes(task);
    if (bytes > BOARD_NOTE_BYTES)
        return reduce_in_trays(board, task);
    int status = fold_whole(
        board, task, &(struct chunk){task->input, task->output, bytes, bytes, (int)task->count});
    board_finish_step(board);
    return status;
}

__attribute__((noinline)) static int allreduce_through_first(struct board *board,
                                                             const struct task *task)
{
    struct task to_first = *task;
    to_first.has_output = board->rank == 0;
    int status = shared_reduce(board, &to_first);
    keep_first_error(&status, shared_bcast(board, 0, task->output, (size_t)task_bytes(task)));
    return status;
}

int shared_allreduce(struct board *board, const struct task *task)
{
    return board->size > MOST_RANKS_THAT_ALL_FOLD && is_folded_whole(board, task)
               ? allreduce_through_first(board, task)
               : shared_reduce(board, task);
}

int shared_scan(struct board *board, const struct task *task)
{
    return take_steps(board, task, fold_predecessors);
}
