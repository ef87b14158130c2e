/* Numbers the registry's entries and the MPI library's as one list of each kind, which only grows
 * at its end. The MPI library's MPI_T is started only for a question that the registry cannot
 * answer. Call these with the lock held. Items never move or go away. */
#ifndef PVARIUM_MPIT_API_CATALOG_H
#define PVARIUM_MPIT_API_CATALOG_H

#include "mpit/api/item.h"

/* The work of *_get_num and *_get_index. `var_class` matters for pvars only. */
int mpit_give_count(enum entry_kind kind, int *count);
int mpit_give_index(enum entry_kind kind, const char *name, int var_class, int *index);

/* Each returns NULL unless there is such an item. What the MPI library cannot describe has none. */
struct item *mpit_item(enum entry_kind kind, int index);
struct item *mpit_item_of_own(const struct registry_entry *own);
struct item *mpit_item_of_pmpi(enum entry_kind kind, int pmpi_index);

/* Brings in what the registry and the MPI library have added, and returns the number of items. */
int mpit_update_catalog(enum entry_kind kind);

#endif
