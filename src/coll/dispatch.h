/* Runs a collective by its precedent, or else has the choice made. Call it with the guard set. */
#ifndef PVARIUM_COLL_DISPATCH_H
#define PVARIUM_COLL_DISPATCH_H

#include "coll/algorithms.h"
#include "coll/arguments.h"
#include "coll/choice.h"
#include "coll/node.h"
#include "traffic/guard.h"
#include "util/compiler.h"

/* Only a copy of the order has an address, so that its constants fold. */
ALWAYS_INLINE int dispatch(struct order order)
{
    struct comm_state *state = choice_state_if_mapped(order.comm);
    struct site *site = state ? state->site : NULL;
    const struct precedent *precedent = site ? precedent_find(&site->precedents, &order) : NULL;
    struct task task = arguments_bare_task(&order, precedent ? state->rank : 0);
    if (UNLIKELY(!precedent || arguments_have_doubtful_buffers(&order, &task) ||
                 pvarium_is_heard(&coll_counts.event))) {
        const struct order copy = order;
        return choice_carry_out(&copy, state);
    }
    task.element = &precedent->element;
    int status =
        algorithm_raise(order.comm, node_run_in_memory(site, order.collective, order.root, &task));
    if (guard_has_succeeded(status))
        coll_count(&coll_counts.chosen[order.collective][precedent->algorithm]);
    return status;
}

#endif
