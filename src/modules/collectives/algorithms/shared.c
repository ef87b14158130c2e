#include "modules/collectives/algorithms/shared.h"

#include "common/compiler.h"
#include "common/count.h"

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

ALWAYS_INLINE void post(struct segment *segment, const void *data, size_t bytes, size_t bytes_left)
{
    copy(segment_claim(segment, bytes_left), data, bytes);
    segment_post(segment, bytes_left);
}

/* The others follow the root's length, so that they stay in step even if theirs is wrong. */
int shared_bcast(struct segment *segment, int root, void *buffer, size_t bytes)
{
    size_t done = 0, left;
    do {
        left = segment->rank == root ? bytes - done : segment_await(segment, root, PHASE_POSTED);
        size_t length = MIN(left, SEGMENT_BUFFER_BYTES);
        if (segment->rank == root)
            post(segment, (char *)buffer + done, length, left);
        else if (done < bytes)
            copy((char *)buffer + done, segment_data(segment, root, left),
                 MIN(length, bytes - done));
        segment_finish_step(segment);
        done += length;
    } while (left > SEGMENT_BUFFER_BYTES);
    return done > bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS;
}

ALWAYS_INLINE const char *await_data(struct segment *segment, int member, const struct chunk *chunk,
                                     int *status)
{
    if (segment_await(segment, member, PHASE_POSTED) != chunk->bytes_left)
        *status = MPI_ERR_TRUNCATE;
    return segment_data(segment, member, chunk->bytes_left);
}

ALWAYS_INLINE const char *operand_of(struct segment *segment, int member, const struct chunk *chunk,
                                     int *status)
{
    return member == segment->rank && chunk->input != chunk->output
               ? chunk->input
               : await_data(segment, member, chunk, status);
}

ALWAYS_INLINE int fold_whole(struct segment *segment, const struct task *task,
                             const struct chunk *chunk)
{
    int status = MPI_SUCCESS;
    post(segment, chunk->input, chunk->bytes, chunk->bytes_left);
    if (!task->has_output)
        return status;
    copy(chunk->output, operand_of(segment, segment->size - 1, chunk, &status), chunk->bytes);
    for (int member = segment->size - 2; member >= 0; member--)
        element_fold(task->element, operand_of(segment, member, chunk, &status), chunk->output,
                     chunk->count);
    segment_warm_next_note(segment);
    return status;
}

static size_t slice_start(const struct segment *segment, const struct task *task,
                          const struct chunk *chunk, int member)
{
    return (size_t)((int64_t)chunk->count * member / segment->size * task->element->size);
}

/* A rank folds its slice in the next rank's mailbox, where one operand already lies. */
static int fold_slices(struct segment *segment, const struct task *task, const struct chunk *chunk)
{
    int status = MPI_SUCCESS, size = segment->size, rank = segment->rank;
    size_t start = slice_start(segment, task, chunk, rank);
    size_t end = slice_start(segment, task, chunk, rank + 1);
    char *own = segment_claim(segment, chunk->bytes_left);
    copy(own, chunk->input, start);
    copy(own + end, chunk->input + end, chunk->bytes - end);
    segment_post(segment, chunk->bytes_left);

    MPI_Count count = (MPI_Count)(end - start) / task->element->size;
    char *result = (char *)await_data(segment, (rank + 1) % size, chunk, &status) + start;
    element_fold(task->element, chunk->input + start, result, count);
    for (int distance = 2; distance < size; distance++)
        element_fold(task->element,
                     await_data(segment, (rank + distance) % size, chunk, &status) + start, result,
                     count);
    segment_stamp(segment, PHASE_FOLDED);

    for (int distance = 0; task->has_output && status == MPI_SUCCESS && distance < size;
         distance++) {
        int member = (rank + distance) % size;
        segment_await(segment, member, PHASE_FOLDED);
        start = slice_start(segment, task, chunk, member);
        copy(chunk->output + start,
             segment_data(segment, (member + 1) % size, chunk->bytes_left) + start,
             slice_start(segment, task, chunk, member + 1) - start);
    }
    return status;
}

static int fold_predecessors(struct segment *segment, const struct task *task,
                             const struct chunk *chunk)
{
    int status = MPI_SUCCESS;
    if (segment->rank < segment->size - 1)
        post(segment, chunk->input, chunk->bytes, chunk->bytes_left);
    copy(chunk->output, chunk->input, chunk->bytes);
    for (int member = segment->rank - 1; member >= 0; member--)
        element_fold(task->element, await_data(segment, member, chunk, &status), chunk->output,
                     chunk->count);
    return status;
}

typedef int step_function(struct segment *segment, const struct task *task,
                          const struct chunk *chunk);

ALWAYS_INLINE int take_steps(struct segment *segment, const struct task *task, step_function *step)
{
    const struct element *element = task->element;
    int status = MPI_SUCCESS;
    MPI_Count first = 0;
    do {
        MPI_Count count = task->count - first;
        size_t bytes_left = (size_t)(count * element->size);
        if (bytes_left > SEGMENT_BUFFER_BYTES)
            count = SEGMENT_BUFFER_BYTES / element->size;
        struct chunk chunk = {element_at(element, task->input, first),
                              element_at(element, task->output, first),
                              (size_t)(count * element->size), bytes_left, (int)count};
        keep_first_error(&status, step(segment, task, &chunk));
        segment_finish_step(segment);
        first += count;
    } while (first < task->count);
    return status;
}

static bool is_folded_whole(const struct segment *segment, const struct task *task)
{
    MPI_Count bytes = task_bytes(task);
    return bytes <= SEGMENT_CELL_BYTES || bytes <= MOST_BYTES_FOLDED_WHOLE / segment->size;
}

__attribute__((noinline)) static int reduce_in_buffers(struct segment *segment,
                                                       const struct task *task)
{
    return is_folded_whole(segment, task) ? take_steps(segment, task, fold_whole)
                                          : take_steps(segment, task, fold_slices);
}

int shared_reduce(struct segment *segment, const struct task *task)
{
    size_t bytes = (size_t)task_bytes(task);
    if (bytes > SEGMENT_CELL_BYTES)
        return reduce_in_buffers(segment, task);
    int status = fold_whole(
        segment, task, &(struct chunk){task->input, task->output, bytes, bytes, (int)task->count});
    segment_finish_step(segment);
    return status;
}

__attribute__((noinline)) static int allreduce_through_first(struct segment *segment,
                                                             const struct task *task)
{
    struct task to_first = *task;
    to_first.has_output = segment->rank == 0;
    int status = shared_reduce(segment, &to_first);
    keep_first_error(&status, shared_bcast(segment, 0, task->output, (size_t)task_bytes(task)));
    return status;
}

int shared_allreduce(struct segment *segment, const struct task *task)
{
    return segment->size > MOST_RANKS_THAT_ALL_FOLD && is_folded_whole(segment, task)
               ? allreduce_through_first(segment, task)
               : shared_reduce(segment, task);
}

int shared_scan(struct segment *segment, const struct task *task)
{
    return take_steps(segment, task, fold_predecessors);
}

/* `offset` is that of this rank's block in what each has posted. Each begins with another mailbox.
 */
ALWAYS_INLINE int collect_blocks(struct segment *segment, const struct task *task, size_t posted,
                                 size_t offset)
{
    size_t bytes = (size_t)task_bytes(task);
    int status = MPI_SUCCESS;
    for (int distance = 1, member = segment->rank; distance < segment->size; distance++) {
        member = member + 1 < segment->size ? member + 1 : 0;
        if (segment_await(segment, member, PHASE_POSTED) != posted)
            status = MPI_ERR_TRUNCATE;
        else
            copy((char *)task->output + (size_t)member * bytes,
                 segment_data(segment, member, posted) + offset, bytes);
    }
    segment_warm_next_note(segment);
    segment_finish_step(segment);
    return status;
}

int shared_allgather(struct segment *segment, const struct task *task)
{
    size_t bytes = (size_t)task_bytes(task);
    char *own = (char *)task->output + (size_t)segment->rank * bytes;
    const void *given = task_is_in_place(task) ? own : task->input;
    post(segment, given, bytes, bytes);
    copy(own, given, bytes);
    return collect_blocks(segment, task, bytes, 0);
}

int shared_alltoall(struct segment *segment, const struct task *task)
{
    size_t bytes = (size_t)task_bytes(task), all = bytes * (size_t)segment->size;
    size_t own = bytes * (size_t)segment->rank, after = own + bytes;
    const char *input = task->input;
    char *buffer = segment_claim(segment, all);
    copy(buffer, input, own);
    copy(buffer + after, input + after, all - after);
    segment_post(segment, all);
    copy((char *)task->output + own, input + own, bytes);
    return collect_blocks(segment, task, all, own);
}
