/* Runs a collective as its cache says, or else has the choice made. Call it with the guard set. */
#ifndef PVARIUM_MODULES_COLLECTIVES_DISPATCH_H
#define PVARIUM_MODULES_COLLECTIVES_DISPATCH_H

#include "common/compiler.h"
#include "modules/collectives/algorithms/algorithms.h"
#include "modules/collectives/algorithms/node.h"
#include "modules/collectives/arguments.h"
#include "modules/collectives/choice.h"
#include "modules/collectives/gpu.h"
#include "mpi/guard.h"

/* Only a copy of the order has an address, so that its constants fold. */
ALWAYS_INLINE int dispatch(struct order order)
{
    struct comm_state *state = choice_state_if_mapped(order.comm);
    struct coll_state *coll = state ? state->coll : NULL;
    const struct cached_call *cached = coll ? coll_cache_find(&coll->cache, &order) : NULL;
    struct task task = arguments_bare_task(&order, cached ? state->rank : 0);
    if (UNLIKELY(!cached || arguments_have_doubtful_buffers(&order, &task) ||
                 pvarium_is_heard(&coll_counts.event) || !order_is_symmetric(&order) ||
                 (order.collective != COLLECTIVE_BARRIER && !gpu_lets_pass(coll)))) {
        const struct order copy = order;
        return choice_carry_out(&copy, state);
    }
    task.element = &cached->element;
    int status =
        algorithm_raise(order.comm, node_run_in_memory(coll, order.collective, order.root, &task));
    if (guard_has_succeeded(status))
        coll_count(&coll_counts.chosen[order.collective][cached->algorithm]);
    return status;
}

#endif
