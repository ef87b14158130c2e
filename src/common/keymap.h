/* A map from words, such as handles and ranks, to pointers. Finding takes no lock and is safe
 * beside one writer, also in a signal handler. Writers need a lock of the owner's.
 *
 * It is a trie over the key's hash, so it never moves as it grows. Nodes are reused and never
 * freed, which is what makes the walk safe. */
#ifndef PVARIUM_COMMON_KEYMAP_H
#define PVARIUM_COMMON_KEYMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    KEYMAP_ROOT_BITS = 6,
    KEYMAP_NODE_BITS = 2
};

struct keymap_node {
    _Atomic uintptr_t key;
    void *_Atomic value; /* NULL while vacant */
    struct keymap_node *_Atomic children[1 << KEYMAP_NODE_BITS];
};

/* Zeroed is empty. */
struct keymap {
    struct keymap_node *_Atomic roots[1 << KEYMAP_ROOT_BITS];
};

/* NULL if there is none. */
void *keymap_find(const struct keymap *map, uintptr_t key);

/* Adds or replaces a value, which must not be NULL. Returns false when out of memory. */
bool keymap_put(struct keymap *map, uintptr_t key, void *value);

/* Removes the key, and returns its value or NULL. */
void *keymap_take(struct keymap *map, uintptr_t key);

/* In no order, and as safe as finding for a map from which nothing is taken. */
void keymap_visit(const struct keymap *map,
                  void (*visit)(uintptr_t key, void *value, void *context), void *context);

#endif
