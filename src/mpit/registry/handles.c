#include "mpit/registry/handles.h"

#include <stdlib.h>

/* Shared by all tables, so that one kind of handle never passes for another. */
static _Atomic uintptr_t tokens_issued;

static struct handle_slot *take_slot(struct handle_table *table)
{
    struct handle_slot *slot = table->free_slots;
    if (slot) {
        table->free_slots = slot->next_free;
        return slot;
    }
    unsigned index = table->slots_in_use;
    if (index == HANDLE_LIMIT)
        return NULL;
    if (index % HANDLE_CHUNK_SLOTS == 0)
        table->chunks[index / HANDLE_CHUNK_SLOTS] = calloc(HANDLE_CHUNK_SLOTS, sizeof *slot);
    slot = handle_slot_at(table, index);
    if (slot) {
        slot->index = index;
        table->slots_in_use++;
    }
    return slot;
}

uintptr_t handle_open(struct handle_table *table, uintptr_t owner, void *object)
{
    struct handle_slot *slot = take_slot(table);
    if (!slot)
        return 0;
    uintptr_t serial = 1 + tokens_issued++ % (UINTPTR_MAX / HANDLE_LIMIT - 1);
    slot->object = object;
    slot->owner = owner;
    slot->token = serial * HANDLE_LIMIT + slot->index;
    return slot->token;
}

void handle_close(struct handle_table *table, uintptr_t token)
{
    struct handle_slot *slot = handle_slot_at(table, handle_index(token));
    slot->token = 0;
    slot->next_free = table->free_slots;
    table->free_slots = slot;
}

uintptr_t handle_next(struct handle_table *table, uintptr_t owner, uintptr_t previous)
{
    for (unsigned index = previous ? handle_index(previous) + 1 : 0; index < table->slots_in_use;
         index++) {
        uintptr_t token = handle_slot_at(table, index)->token;
        if (handle_find(table, owner, token))
            return token;
    }
    return 0;
}
