/* Tokens that stand for objects. A stale, foreign or made-up token is recognised without being
 * dereferenced. The caller serialises handle_open and handle_close; look-ups take no lock. */
#ifndef PVARIUM_MPIT_REGISTRY_HANDLES_H
#define PVARIUM_MPIT_REGISTRY_HANDLES_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HANDLE_CHUNK_BITS = 10,
    HANDLE_CHUNK_SLOTS = 1 << HANDLE_CHUNK_BITS,
    HANDLE_LIMIT = HANDLE_CHUNK_SLOTS * HANDLE_CHUNK_SLOTS
};

/* For a table whose objects belong to no other. */
#define NO_OWNER 0

/* A token is a serial number times HANDLE_LIMIT, plus the index of its slot. */
struct handle_slot {
    _Atomic uintptr_t token;
    _Atomic uintptr_t owner;
    void *_Atomic object;
    unsigned index;
    struct handle_slot *next_free;
};

/* Zeroed is empty. Chunks never move or go away, which is what makes look-ups safe. */
struct handle_table {
    struct handle_slot *_Atomic chunks[HANDLE_CHUNK_SLOTS];
    _Atomic unsigned slots_in_use;
    struct handle_slot *free_slots;
};

/* Returns a token that is neither 0 nor all ones, or 0 when out of slots or memory. */
uintptr_t handle_open(struct handle_table *table, uintptr_t owner, void *object);

static inline unsigned handle_index(uintptr_t token)
{
    return (unsigned)(token % HANDLE_LIMIT);
}

static inline struct handle_slot *handle_slot_at(struct handle_table *table, unsigned index)
{
    struct handle_slot *chunk = table->chunks[index / HANDLE_CHUNK_SLOTS];
    return chunk ? &chunk[index % HANDLE_CHUNK_SLOTS] : NULL;
}

/* Returns the object, or NULL unless the token is open and that owner's. */
static inline void *handle_find(struct handle_table *table, uintptr_t owner, uintptr_t token)
{
    const struct handle_slot *slot = handle_slot_at(table, handle_index(token));
    if (!slot || token == 0)
        return NULL;
    /* The token last: if it still matches, the slot was not reused while the rest was read. */
    void *object = slot->object;
    return slot->owner == owner && slot->token == token ? object : NULL;
}

/* The token must be open. */
void handle_close(struct handle_table *table, uintptr_t token);

/* The owner's next open token after `previous`, which may be closed by now. 0 starts and ends. */
uintptr_t handle_next(struct handle_table *table, uintptr_t owner, uintptr_t previous);

#endif
