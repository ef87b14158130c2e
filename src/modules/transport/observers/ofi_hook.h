/* Gives a libfabric object a copy of one of its tables, in which some functions are ours. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_HOOK_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_HOOK_H

#include "modules/transport/observers/ofi_api.h"

/* A list of them keeps those of a table together, and ends with one that has no function. */
struct ofi_patch {
    enum ofi_table_place place;
    int slot;
    ofi_function *function;
};

/* Shared by objects that are alike, and never freed. */
struct ofi_hook {
    struct ofi_table patched, original;
    const struct ofi_table *providers; /* where the original lies */
    const struct ofi_patch *patches;
    enum ofi_table_place place;
    void *owner;
    struct ofi_hook *next;
};

/* Hooks each table that the patches name, anew if it is hooked already. A table that is not as
 * expected stays as it is, and so its calls go unseen. */
void ofi_hook_install(struct ofi_object *object, const struct ofi_patch *patches, void *owner);
void ofi_hook_remove(struct ofi_object *object, const struct ofi_patch *patches);

/* For a function that was called through a hooked table. */
static inline const struct ofi_hook *ofi_hook_of(const struct ofi_object *object,
                                                 enum ofi_table_place place)
{
    return (const struct ofi_hook *)object->tables[place];
}

/* The provider's function in that slot, with the type of `ours`. */
#define OFI_ORIGINAL(hook, slot, ours) ((__typeof__(ours) *)(hook)->original.slots[slot])

/* NULL if the object lacks it. */
ofi_function *ofi_function_of(const struct ofi_object *object, enum ofi_table_place place,
                              int slot);

#endif
