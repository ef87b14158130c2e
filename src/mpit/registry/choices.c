#include "mpit/registry/choices.h"

#include "common/array.h"

#include <stdio.h>
#include <string.h>

bool choices_name(struct choices *choices, const char *name, const char *suffix)
{
    if (asprintf(&choices->name, "%s%s", name, suffix) < 0)
        choices->name = NULL;
    return choices->name != NULL;
}

bool choices_add(struct choices *choices, const char *name, int value)
{
    struct pvarium_item *grown = array_grow(choices->items, choices->count, sizeof *grown);
    if (!grown)
        return false;
    choices->items = grown;
    grown[choices->count] = (struct pvarium_item){strdup(name), value};
    return grown[choices->count++].name != NULL;
}

void choices_clear(struct choices *choices)
{
    for (int i = 0; i < choices->count; i++)
        free((char *)choices->items[i].name);
    free(choices->items);
    free(choices->name);
    *choices = (struct choices){0};
}

bool choices_equal(const struct choices *a, const struct choices *b)
{
    if (a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->items[i].value != b->items[i].value ||
            strcmp(a->items[i].name, b->items[i].name) != 0)
            return false;
    return a->name == b->name || (a->name && b->name && strcmp(a->name, b->name) == 0);
}

const struct pvarium_item *choices_find(const struct choices *choices, int64_t value)
{
    for (int i = 0; i < choices->count; i++)
        if (choices->items[i].value == value)
            return &choices->items[i];
    return NULL;
}
