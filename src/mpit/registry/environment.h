/* Setting cvars from the environment. What is wrong there is reported once and ignored. */
#ifndef PVARIUM_MPIT_REGISTRY_ENVIRONMENT_H
#define PVARIUM_MPIT_REGISTRY_ENVIRONMENT_H

#include "mpit/registry/entry.h"

/* Sets the cvar from that variable, unless it is unset or blank. */
void environment_load(struct registry_entry *cvar, const char *variable);

/* Sets each cvar of a legal table from the variable of its name. */
void environment_load_table(const struct pvarium_table *table);

/* Names the PVARIUM_ variables that just miss a cvar's name. */
void environment_report_typos(void);

#endif
