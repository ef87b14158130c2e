#ifndef PVARIUM_COLL_ALGORITHMS_H
#define PVARIUM_COLL_ALGORITHMS_H

#include "coll/order.h"
#include "coll/site.h"

/* Runs one of pvarium's own, for an order and the task that it has become. An error has been
 * through the communicator's handler. */
int algorithm_run(enum algorithm algorithm, struct site *site, const struct order *order,
                  const struct task *task);

#endif
