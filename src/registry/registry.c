#include "registry/registry.h"

#include <string.h>

static struct {
    const struct category *const *categories;
    int count;
} published;

void registry_publish(const struct category *const *categories, int count)
{
    published.categories = categories;
    published.count = count;
}

static int variables_in(int category, enum registry_kind kind)
{
    const struct category *rows = published.categories[category];
    return kind == REGISTRY_PVARS ? rows->pvar_count : rows->cvar_count;
}

static int variables_before(int category, enum registry_kind kind)
{
    int count = 0;
    for (int i = 0; i < category; i++)
        count += variables_in(i, kind);
    return count;
}

int registry_count(enum registry_kind kind)
{
    return kind == REGISTRY_CATEGORIES ? published.count : variables_before(published.count, kind);
}

struct registry_span registry_members(int category, enum registry_kind kind)
{
    if (kind == REGISTRY_CATEGORIES)
        return (struct registry_span){1, category == 0 ? published.count - 1 : 0};
    return (struct registry_span){variables_before(category, kind), variables_in(category, kind)};
}

/* Turns a variable's index into its row in the category that is returned. */
static const struct category *locate(enum registry_kind kind, int *index)
{
    int category = 0;
    while (*index >= variables_in(category, kind))
        *index -= variables_in(category++, kind);
    return published.categories[category];
}

const struct pvar *registry_pvar(int index)
{
    const struct category *category = locate(REGISTRY_PVARS, &index);
    return &category->pvars[index];
}

const struct cvar *registry_cvar(int index)
{
    const struct category *category = locate(REGISTRY_CVARS, &index);
    return &category->cvars[index];
}

const struct category *registry_category(int index)
{
    return published.categories[index];
}

static const char *name_of(enum registry_kind kind, int index)
{
    if (kind == REGISTRY_PVARS)
        return registry_pvar(index)->name;
    return kind == REGISTRY_CVARS ? registry_cvar(index)->name : registry_category(index)->name;
}

int registry_find(enum registry_kind kind, const char *name)
{
    for (int index = 0, count = registry_count(kind); index < count; index++)
        if (strcmp(name_of(kind, index), name) == 0)
            return index;
    return -1;
}
