#include "mpit/registry/stand_in.h"

#include "mpit/registry/registry.h"

struct registry_entry *stand_in_unless_published(const struct pvarium_table *table, size_t index,
                                                 struct stand_in *room)
{
    const struct pvarium_row *row = list_item(&table->rows, index);
    if (entry_kind_of(row) != ENTRY_CVAR)
        return NULL;
    struct registry_entry *published = registry_find(ENTRY_CVAR, row->name, 0);
    if (published)
        return published;

    *room = (struct stand_in){.cvar = {.kind = ENTRY_CVAR,
                                       .provider = (char *)table->provider,
                                       .row = *row,
                                       .changing = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP}};
    if (row->kind == PVARIUM_ROW_BOOL_)
        room->cvar.row.range.high = 1;
    if (row->choices) {
        room->choices.items = (struct pvarium_item *)row->choices->items.items;
        room->choices.count = (int)row->choices->items.count;
        room->cvar.choices = &room->choices;
    }
    refcount_open(&room->cvar.refcount);
    return &room->cvar;
}
