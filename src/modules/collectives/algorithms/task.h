/* What one rank brings to a collective, or to a stage of one. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_TASK_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_TASK_H

#include "mpi/pmpi.h"

#include <stddef.h>

enum {
    MOST_FOLDED_WITHOUT_PMPI = 16
};

typedef void fold_function(const void *lower, void *higher, int count);

struct element {
    MPI_Datatype datatype;
    MPI_Op op; /* of a reduction */
    MPI_Count size, extent, true_lower_bound, true_extent;
    bool is_predefined; /* so it cannot be freed */
    bool is_plain;      /* its memory is just what would be packed, so that memcpy can move it */
    bool commutes;
    bool has_users_op;
    fold_function *fold_few; /* or NULL */
};

/* A buffer may be MPI_BOTTOM, so NULL does not mean none. In place, the two are the same. A
 * broadcast works in place, and a barrier is a reduction of nothing. */
struct task {
    const struct element *element;
    MPI_Count count;
    const void *input;
    void *output;
    bool has_output;
};

static inline bool task_is_in_place(const struct task *task)
{
    return task->has_output && task->input == task->output;
}

static inline struct task task_in_place(const struct task *task, void *buffer)
{
    return (struct task){task->element, task->count, buffer, buffer, true};
}

static inline MPI_Count task_bytes(const struct task *task)
{
    return task->count * task->element->size;
}

static inline void *element_at(const struct element *element, const void *buffer, MPI_Count index)
{
    /* As a number, since MPI_BOTTOM is a null pointer. NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (void *)((uintptr_t)buffer + (uintptr_t)(index * element->extent));
}

/* higher = lower op higher. Reductions come in segments, so their counts fit an int. */
static inline void element_fold(const struct element *element, const void *lower, void *higher,
                                MPI_Count count)
{
    if (element->fold_few && count <= MOST_FOLDED_WITHOUT_PMPI)
        element->fold_few(lower, higher, (int)count);
    else if (count > 0)
        pmpi.Reduce_local(lower, higher, (int)count, element->datatype, element->op);
}

/* A rank goes on after an error where it can, since others wait for it. */
static inline void keep_first_error(int *status, int next)
{
    if (*status == MPI_SUCCESS)
        *status = next;
}

#endif
