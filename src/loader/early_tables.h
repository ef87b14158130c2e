/* A library may publish before the process has its MPI, and so to a runtime that turns out not to
 * fit. Its rows need not outlast that call, so they are copied here. */
#ifndef PVARIUM_LOADER_EARLY_TABLES_H
#define PVARIUM_LOADER_EARLY_TABLES_H

#include "include/pvarium.h"

/* Once a runtime has accepted it. For lack of memory, it may stay with that runtime. */
void early_tables_remember(const struct pvarium_table *table);

void early_tables_move(const struct pvarium_api *from, const struct pvarium_api *to);

/* For any table, whether it was early or not. */
void early_tables_withdraw(const struct pvarium_api *api, const struct pvarium_table *table);

#endif
