/* Turns a user's order into a task. What the host would refuse is left for the host to refuse, so
 * that the error class and the handler are its own. */
#ifndef PVARIUM_COLL_ARGUMENTS_H
#define PVARIUM_COLL_ARGUMENTS_H

#include "coll/order.h"
#include "coll/site.h"

/* For an intracommunicator. Sends nothing, so it comes before a site is made. */
bool arguments_may_be_legal(const struct order *order, const struct comm_state *state);

/* Fails if the host would refuse the order. The task points to `element`, or into the site. */
int arguments_to_task(const struct order *order, struct site *site, struct element *element,
                      struct task *task);

#endif
