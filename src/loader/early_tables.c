#include "loader/early_tables.h"

#include "common/arena.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct early_table {
    struct early_table *next;
    const struct pvarium_table *original, *published;
    struct pvarium_table copy;
    struct arena arena;
};

/* In the order of their publication. The lock is never held in a call of a runtime. */
static struct early_table *first;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void copy_text(struct arena *arena, const char **text)
{
    if (*text)
        *text = arena_copy_string(arena, *text);
}

static char *copy_items(struct arena *arena, struct pvarium_list *list)
{
    size_t size = list->count * list->item_size;
    char *items = memcpy(arena_take(arena, size), list->items, size);
    list->items = items;
    return items;
}

/* The items of an enum and the fields of an event begin with their names. */
static void copy_named_items(struct arena *arena, struct pvarium_list *list)
{
    char *items = list->items ? copy_items(arena, list) : NULL;
    for (size_t i = 0; items && i < list->count; i++)
        copy_text(arena, (void *)(items + i * list->item_size));
}

static void copy_row(struct arena *arena, struct pvarium_row *row)
{
    copy_text(arena, &row->name);
    copy_text(arena, &row->description);
    copy_text(arena, &row->unit);
    copy_text(arena, &row->parent);
    copy_named_items(arena, &row->fields);
    if (!row->choices)
        return;
    struct pvarium_enum *choices = arena_take(arena, sizeof *choices);
    *choices = (struct pvarium_enum){sizeof *choices, row->choices->name, row->choices->items};
    copy_text(arena, &choices->name);
    copy_named_items(arena, &choices->items);
    row->choices = choices;
}

__attribute__((noinline)) static void copy_table(struct arena *arena, struct pvarium_table *table)
{
    copy_text(arena, &table->provider);
    char *rows = copy_items(arena, &table->rows);
    for (size_t i = 0; i < table->rows.count; i++)
        copy_row(arena, (void *)(rows + i * table->rows.item_size));
}

__attribute__((noinline)) static bool try_to_copy(struct early_table *early)
{
    jmp_buf escape;
    if (setjmp(escape) != 0)
        return false;
    early->arena.escape = &escape;
    copy_table(&early->arena, &early->copy);
    early->arena.escape = NULL;
    return true;
}

static void destroy(struct early_table *early)
{
    if (early)
        arena_clear(&early->arena);
    free(early);
}

/* The link to the one of that original, or else the last link. */
static struct early_table **find(const struct pvarium_table *table)
{
    struct early_table **link = &first;
    while (*link && (*link)->original != table)
        link = &(*link)->next;
    return link;
}

void early_tables_remember(const struct pvarium_table *table)
{
    struct early_table *early = malloc(sizeof *early);
    if (early)
        *early = (struct early_table){.original = table,
                                      .published = table,
                                      .copy = {sizeof *table, table->provider, table->rows}};
    if (!early || !try_to_copy(early)) {
        destroy(early);
        return;
    }
    pthread_mutex_lock(&lock);
    *find(NULL) = early;
    pthread_mutex_unlock(&lock);
}

static struct early_table *next_to_move(void)
{
    pthread_mutex_lock(&lock);
    struct early_table *early = first;
    while (early && early->published == &early->copy)
        early = early->next;
    if (early)
        early->published = &early->copy;
    pthread_mutex_unlock(&lock);
    return early;
}

void early_tables_move(const struct pvarium_api *from, const struct pvarium_api *to)
{
    for (struct early_table *early; (early = next_to_move());) {
        from->withdraw(early->original);
        to->publish(&early->copy, NULL, 0);
    }
}

void early_tables_withdraw(const struct pvarium_api *api, const struct pvarium_table *table)
{
    pthread_mutex_lock(&lock);
    struct early_table **link = find(table), *early = *link;
    if (early)
        *link = early->next;
    pthread_mutex_unlock(&lock);
    api->withdraw(early ? early->published : table);
    destroy(early);
}
