/* pvarium's own variables, numbered in the order of their categories and rows. */
#ifndef PVARIUM_REGISTRY_REGISTRY_H
#define PVARIUM_REGISTRY_REGISTRY_H

#include "registry/variable.h"

enum registry_kind {
    REGISTRY_PVARS,
    REGISTRY_CVARS,
    REGISTRY_CATEGORIES
};

struct registry_span {
    int first, count;
};

/* Call once, before all else. The first category is the parent of the others. The array and its
 * rows must outlive the registry. */
void registry_publish(const struct category *const *categories, int count);

int registry_count(enum registry_kind kind);

/* The indices of one kind that a category holds. */
struct registry_span registry_members(int category, enum registry_kind kind);

/* Indices must lie below registry_count. */
const struct pvar *registry_pvar(int index);
const struct cvar *registry_cvar(int index);
const struct category *registry_category(int index);

/* Returns -1 if there is none of that name. */
int registry_find(enum registry_kind kind, const char *name);

#endif
