#include "modules/collectives/arguments.h"

#include "common/hash.h"
#include "modules/collectives/algorithms/folds.h"
#include "mpi/guard.h"

#include <limits.h>

bool arguments_may_be_legal(const struct order *order, const struct comm_state *state)
{
    if (order->count < 0 || order->root < 0 || order->root >= state->size ||
        (order->count > 0 && order->datatype == MPI_DATATYPE_NULL))
        return false;
    if (!order_is_symmetric(order))
        return order->sendcount == 0 ||
               (order->sendcount > 0 && order->sendtype != MPI_DATATYPE_NULL);
    return !order_is_reduction(order) ||
           (order->op != MPI_OP_NULL &&
            (order->sendbuf != MPI_IN_PLACE || order_has_output(order, state->rank)));
}

/* On one rank and in place, a collective touches nothing. Otherwise it copies input to output. */
static int try_alone(const struct order *order, const struct task *task, struct parent *parent)
{
    struct order trial = *order;
    trial.comm = parent->solo;
    trial.root = 0;
    if (!task->has_output || !arguments_have_doubtful_buffers(order, task)) {
        trial.sendbuf = MPI_IN_PLACE;
        trial.recvbuf = (void *)task->input;
        trial.count = order->count > 0;
    }
    pthread_mutex_lock(&parent->solo_lock);
    int status = order_pass_to_pmpi(&trial);
    pthread_mutex_unlock(&parent->solo_lock);
    return status;
}

static bool is_predefined(MPI_Datatype datatype)
{
    int combiner = MPI_UNDEFINED;
#if MPI_VERSION >= 4
    MPI_Count unwanted[4];
    pmpi.Type_get_envelope_c(datatype, unwanted, unwanted + 1, unwanted + 2, unwanted + 3,
                             &combiner);
#else
    int unwanted[3];
    pmpi.Type_get_envelope(datatype, unwanted, unwanted + 1, unwanted + 2, &combiner);
#endif
    return combiner == MPI_COMBINER_NAMED;
}

static void describe(struct element *element)
{
    pmpi.Type_size_x(element->datatype, &element->size);
    pmpi.Type_get_extent_x(element->datatype, &(MPI_Count){0}, &element->extent);
    pmpi.Type_get_true_extent_x(element->datatype, &element->true_lower_bound,
                                &element->true_extent);
    element->is_predefined = is_predefined(element->datatype);
    /* A predefined operation takes one datatype on all ranks, but some may give a duplicate of it.
     */
    bool has_one_type = element->is_predefined || (element->op && !element->has_users_op);
    element->is_plain = has_one_type && element->true_lower_bound == 0 &&
                        element->size == element->extent && element->size == element->true_extent;
    element->fold_few = fold_for(element);
}

static struct element *find_element(const struct order *order, const struct task *task,
                                    struct coll_state *coll, struct element *fresh, int *status)
{
    uintptr_t key = HANDLE_KEY(order->datatype) + 31 * HANDLE_KEY(order->op);
    struct element *known = &coll->elements[hash_line(key, COLL_ELEMENT_BITS)];
    if (known->size > 0 && known->datatype == order->datatype && known->op == order->op &&
        order->count > 0 && !arguments_have_doubtful_buffers(order, task))
        return known;
    *status = try_alone(order, task, coll->parent);
    if (!guard_has_succeeded(*status))
        return NULL;
    *fresh =
        (struct element){.datatype = order->datatype,
                         .op = order->op,
                         .has_users_op = order_is_reduction(order) && fold_may_be_users(order->op)};
    /* MPI libraries may accept any datatype when nothing moves. */
    if (order->count > 0)
        describe(fresh);
    if (fresh->is_predefined)
        *known = *fresh;
    return fresh;
}

/* One of an exchange's buffers is judged as that of a broadcast. */
static struct element *find_block(const void *buffer, MPI_Count count, MPI_Datatype datatype,
                                  struct coll_state *coll, struct element *fresh, int *status)
{
    const struct order order = {.collective = COLLECTIVE_BCAST,
                                .is_large = count > INT_MAX,
                                .recvbuf = (void *)buffer,
                                .count = count,
                                .datatype = datatype};
    struct task task = arguments_bare_task(&order, 0);
    return find_element(&order, &task, coll, fresh, status);
}

static int exchange_to_task(const struct order *order, struct coll_state *coll,
                            struct element *fresh, struct task *task)
{
    int status = MPI_SUCCESS;
    MPI_Count given = -1;
    if (order->sendbuf != MPI_IN_PLACE) {
        const struct element *sent =
            find_block(order->sendbuf, order->sendcount, order->sendtype, coll, fresh, &status);
        if (!sent)
            return status;
        given = order->sendcount * sent->size;
    }
    task->element = find_block(order->recvbuf, order->count, order->datatype, coll, fresh, &status);
    if (!task->element)
        return status;
    if (given >= 0 && given != task_bytes(task))
        return MPI_ERR_TRUNCATE;
    bool are_aliased = order->sendbuf == order->recvbuf && order_is_symmetric(order) && given > 0;
    return are_aliased || order->recvbuf == MPI_IN_PLACE ? MPI_ERR_BUFFER : MPI_SUCCESS;
}

int arguments_to_task(const struct order *order, struct coll_state *coll, struct element *element,
                      struct task *task)
{
    *task = arguments_bare_task(order, coll->everyone.rank);
    if (order->collective == COLLECTIVE_BARRIER) {
        *element = (struct element){
            .datatype = MPI_BYTE, .is_predefined = true, .is_plain = true, .commutes = true};
        task->element = element;
        return MPI_SUCCESS;
    }
    if (collective_exchanges(order->collective))
        return exchange_to_task(order, coll, element, task);
    int status = MPI_SUCCESS, commutes = true;
    task->element = element = find_element(order, task, coll, element, &status);
    if (!element)
        return status;
    /* Each time, since a user's operation may have been freed and its handle reused. */
    if (element->has_users_op)
        pmpi.Op_commutative(order->op, &commutes);
    element->commutes = commutes;
    return MPI_SUCCESS;
}
