/* All that was ever published, numbered by kind in the order of publication. Thread-safe. */
#ifndef PVARIUM_MPIT_REGISTRY_REGISTRY_H
#define PVARIUM_MPIT_REGISTRY_REGISTRY_H

#include "common/text.h"
#include "mpit/registry/entry.h"

/* Takes all rows or none. On failure `error` names the row. */
enum pvarium_status registry_publish(const struct pvarium_table *table, struct text *error);

/* NULL unless that table is published. */
const char *registry_provider_of(const struct pvarium_table *table);

/* Returns once no tool uses the table's storage or callbacks. */
void registry_withdraw(const struct pvarium_table *table);

int registry_count(enum entry_kind kind);

/* The index must lie below registry_count. */
struct registry_entry *registry_entry(enum entry_kind kind, int index);

/* Returns NULL if there is none. `pvar_class` is 0 for all but pvars. */
struct registry_entry *registry_find(enum entry_kind kind, const char *name, unsigned pvar_class);

#endif
