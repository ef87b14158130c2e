/* Turns a user's order into a task. What the MPI library would refuse is left for the MPI library
 * to refuse, so that the error class and the handler are its own. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ARGUMENTS_H
#define PVARIUM_MODULES_COLLECTIVES_ARGUMENTS_H

#include "modules/collectives/order.h"
#include "modules/collectives/state.h"

/* For an intracommunicator. Sends nothing, so it comes before the collective state is made. */
bool arguments_may_be_legal(const struct order *order, const struct comm_state *state);

/* Fails if the MPI library would refuse the order. The task points to `element`, or into the
 * collective state. */
int arguments_to_task(const struct order *order, struct coll_state *coll, struct element *element,
                      struct task *task);

/* Without its element. */
static inline struct task arguments_bare_task(const struct order *order, int rank)
{
    bool is_in_place = !order_has_sendbuf(order) || order->sendbuf == MPI_IN_PLACE;
    return (struct task){.count = order->count,
                         .input = is_in_place ? order->recvbuf : order->sendbuf,
                         .output = order->recvbuf,
                         .has_output = order_has_output(order, rank)};
}

/* MPI libraries differ on these, and MPI_BOTTOM is legal with some datatypes. */
static inline bool arguments_have_doubtful_buffers(const struct order *order,
                                                   const struct task *task)
{
    if (order->collective == COLLECTIVE_BARRIER)
        return false;
    if (!task->has_output)
        return !task->input || order->sendbuf == MPI_IN_PLACE;
    return !task->input || !task->output || task->output == MPI_IN_PLACE ||
           order->sendbuf == task->output;
}

#endif
