#include "modules/transport/observers/ofi_hook.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static struct {
    pthread_mutex_t lock;
    struct ofi_hook *first;
} hooks = {.lock = PTHREAD_MUTEX_INITIALIZER};

ofi_function *ofi_function_of(const struct ofi_object *object, enum ofi_table_place place, int slot)
{
    const struct ofi_table *table = object->tables[place];
    bool has_slot = table && table->size > sizeof(size_t) + (size_t)slot * sizeof *table->slots;
    return has_slot ? table->slots[slot] : NULL;
}

static const struct ofi_table *unhooked(const struct ofi_table *table)
{
    for (const struct ofi_hook *hook = hooks.first; hook; hook = hook->next)
        if (table == &hook->patched)
            return hook->providers;
    return table;
}

static struct ofi_hook *add_hook(const struct ofi_hook *wanted)
{
    struct ofi_hook *hook = malloc(sizeof *hook);
    if (!hook)
        return NULL;
    *hook = *wanted;
    hook->patched = hook->original;
    for (const struct ofi_patch *patch = hook->patches; patch->function; patch++)
        if (patch->place == hook->place && hook->original.slots[patch->slot])
            hook->patched.slots[patch->slot] = patch->function;
    hook->next = hooks.first;
    return hooks.first = hook;
}

static void install(struct ofi_object *object, struct ofi_hook *wanted)
{
    const struct ofi_table *table = wanted->providers = unhooked(object->tables[wanted->place]);
    if (!table || table->size < sizeof table->size || table->size > sizeof *table)
        return;
    memcpy(&wanted->original, table, table->size);
    struct ofi_hook *hook = hooks.first;
    while (hook && (hook->providers != table || hook->place != wanted->place ||
                    hook->patches != wanted->patches || hook->owner != wanted->owner ||
                    memcmp(&hook->original, &wanted->original, sizeof *table) != 0))
        hook = hook->next;
    if (hook || (hook = add_hook(wanted)))
        __atomic_store_n(&object->tables[wanted->place], &hook->patched, __ATOMIC_RELEASE);
}

void ofi_hook_install(struct ofi_object *object, const struct ofi_patch *patches, void *owner)
{
    pthread_mutex_lock(&hooks.lock);
    for (const struct ofi_patch *patch = patches; patch->function; patch++)
        if (patch == patches || patch->place != patch[-1].place)
            install(object,
                    &(struct ofi_hook){.patches = patches, .place = patch->place, .owner = owner});
    pthread_mutex_unlock(&hooks.lock);
}

void ofi_hook_remove(struct ofi_object *object, const struct ofi_patch *patches)
{
    pthread_mutex_lock(&hooks.lock);
    for (const struct ofi_patch *patch = patches; patch->function; patch++)
        object->tables[patch->place] = unhooked(object->tables[patch->place]);
    pthread_mutex_unlock(&hooks.lock);
}
