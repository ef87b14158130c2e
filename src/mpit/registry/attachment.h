/* Ties an entry to a library's storage, and that storage to the registry. */
#ifndef PVARIUM_MPIT_REGISTRY_ATTACHMENT_H
#define PVARIUM_MPIT_REGISTRY_ATTACHMENT_H

#include "mpit/registry/entry.h"

#include <stdbool.h>

/* Points a withdrawn entry at the row's storage and callbacks. Returns false, and leaves it
 * withdrawn, if that storage serves another row already. */
bool entry_attach(struct registry_entry *entry, const struct pvarium_row *row);

/* Lets go of the storage. The reference count must be closed. */
void entry_detach(struct registry_entry *entry);

#endif
