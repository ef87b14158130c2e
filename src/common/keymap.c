#include "common/keymap.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A place on the path of one key. */
struct walk {
    struct keymap_node *_Atomic *link;
    uint64_t turns;
};

static struct walk begin(const struct keymap *map, uintptr_t key)
{
    uint64_t hash = (uint64_t)key * 0x9e3779b97f4a7c15U;
    return (struct walk){&((struct keymap *)map)->roots[hash >> (64 - KEYMAP_ROOT_BITS)],
                         hash << KEYMAP_ROOT_BITS};
}

static void descend(struct walk *walk, struct keymap_node *node)
{
    walk->link = &node->children[walk->turns >> (64 - KEYMAP_NODE_BITS)];
    walk->turns <<= KEYMAP_NODE_BITS;
}

void *keymap_find(const struct keymap *map, uintptr_t key)
{
    struct walk walk = begin(map, key);
    for (struct keymap_node *node; (node = *walk.link); descend(&walk, node)) {
        void *value = node->key == key ? node->value : NULL;
        if (value && node->key == key) /* again: the node may just have gone to another key */
            return value;
    }
    return NULL;
}

static struct keymap_node *node_holding(struct keymap *map, uintptr_t key)
{
    struct walk walk = begin(map, key);
    for (struct keymap_node *node; (node = *walk.link); descend(&walk, node))
        if (node->key == key && node->value)
            return node;
    return NULL;
}

static struct keymap_node *vacant_node(struct keymap *map, uintptr_t key)
{
    struct walk walk = begin(map, key);
    for (struct keymap_node *node; (node = *walk.link); descend(&walk, node))
        if (!node->value)
            return node;
    struct keymap_node *added = calloc(1, sizeof *added);
    *walk.link = added;
    return added;
}

bool keymap_put(struct keymap *map, uintptr_t key, void *value)
{
    struct keymap_node *node = node_holding(map, key);
    if (!node)
        node = vacant_node(map, key);
    if (!node)
        return false;
    node->key = key;
    node->value = value;
    return true;
}

void *keymap_take(struct keymap *map, uintptr_t key)
{
    struct keymap_node *node = node_holding(map, key);
    return node ? atomic_exchange(&node->value, NULL) : NULL;
}

static void visit_below(struct keymap_node *_Atomic const *links, int count,
                        void (*visit)(uintptr_t, void *, void *), void *context)
{
    for (int i = 0; i < count; i++) {
        const struct keymap_node *node = links[i];
        void *value = node ? node->value : NULL;
        if (value)
            visit(node->key, value, context);
        if (node)
            visit_below(node->children, 1 << KEYMAP_NODE_BITS, visit, context);
    }
}

void keymap_visit(const struct keymap *map,
                  void (*visit)(uintptr_t key, void *value, void *context), void *context)
{
    visit_below(map->roots, 1 << KEYMAP_ROOT_BITS, visit, context);
}
