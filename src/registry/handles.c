#include "registry/handles.h"

#include <stdlib.h>

/* A token is a serial number times HANDLE_LIMIT, plus the index of its slot. */
struct handle_slot {
    _Atomic uintptr_t token;
    _Atomic uintptr_t owner;
    void *object;
    unsigned index;
    struct handle_slot *next_free;
};

/* Shared by all tables, so that one kind of handle never passes for another. */
static _Atomic uintptr_t tokens_issued;

static unsigned index_of(uintptr_t token)
{
    return (unsigned)(token % HANDLE_LIMIT);
}

static struct handle_slot *slot_at(struct handle_table *table, unsigned index)
{
    struct handle_slot *chunk = table->chunks[index / HANDLE_CHUNK_SLOTS];
    return chunk ? &chunk[index % HANDLE_CHUNK_SLOTS] : NULL;
}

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
    slot = slot_at(table, index);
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

void *handle_find(struct handle_table *table, uintptr_t owner, uintptr_t token)
{
    const struct handle_slot *slot = slot_at(table, index_of(token));
    return slot && token != 0 && slot->token == token && slot->owner == owner ? slot->object : NULL;
}

void handle_close(struct handle_table *table, uintptr_t token)
{
    struct handle_slot *slot = slot_at(table, index_of(token));
    slot->token = 0;
    slot->next_free = table->free_slots;
    table->free_slots = slot;
}

uintptr_t handle_next(struct handle_table *table, uintptr_t owner, uintptr_t previous)
{
    for (unsigned index = previous ? index_of(previous) + 1 : 0; index < table->slots_in_use;
         index++) {
        uintptr_t token = slot_at(table, index)->token;
        if (handle_find(table, owner, token))
            return token;
    }
    return 0;
}
