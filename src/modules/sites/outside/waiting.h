/* The estimate of the waiting at a call site, from the calls of all ranks. */
#ifndef PVARIUM_MODULES_SITES_OUTSIDE_WAITING_H
#define PVARIUM_MODULES_SITES_OUTSIDE_WAITING_H

#include "profile/table.h"

#include <jansson.h>

/* Lowers the shortest call of each cell to what a call of its like is known to need. */
void sites_settle_shortest(struct table *table, bool is_over_tcp);

/* After that: "wait_seconds", and "polling_seconds" if there are any. */
void site_add_waiting(const struct table_row *row, json_t *object);

#endif
