/* The entry point of pvarium.h, and the built-in tables, which take the same way. */
#ifndef PVARIUM_RUNTIME_PUBLISHING_H
#define PVARIUM_RUNTIME_PUBLISHING_H

#include "include/pvarium.h"

/* Publishes the built-ins unless a library's table has brought that on, and sets their cvars from
 * the environment. Call it once, at the first MPI call. */
void publishing_prepare(void);

/* As pvarium_publish and pvarium_withdraw. */
int publishing_publish(const struct pvarium_table *table, char *error, size_t error_size);
void publishing_withdraw(const struct pvarium_table *table);

#endif
