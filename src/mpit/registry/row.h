/* What a row of pvarium.h means, and whether it is legal by itself. */
#ifndef PVARIUM_MPIT_REGISTRY_ROW_H
#define PVARIUM_MPIT_REGISTRY_ROW_H

#include "include/pvarium.h"
#include "mpit/registry/stopwatch.h"

#include <stdbool.h>

enum {
    ROW_LONGEST_NAME = 100, /* more breaks the profiler Gyan */
    ROW_MOST_ROWS = 65536
};

static inline const void *list_item(const struct pvarium_list *list, size_t index)
{
    return (const char *)list->items + index * list->item_size;
}

/* A pvar's class or a cvar's scope. */
static inline unsigned row_class(const struct pvarium_row *row)
{
    return row->flags & 0xffU;
}

static inline bool row_is_sum(const struct pvarium_row *row)
{
    return row_class(row) >= PVARIUM_COUNTER && row_class(row) <= PVARIUM_TIMER;
}

static inline bool row_is_watermark(const struct pvarium_row *row)
{
    return row_class(row) == PVARIUM_HIGHWATERMARK || row_class(row) == PVARIUM_LOWWATERMARK;
}

static inline bool row_has_marks(const struct pvarium_row *row)
{
    return row_is_watermark(row) || row->source.type == PVARIUM_TYPE_TIMER_;
}

static inline bool row_is_resettable(const struct pvarium_row *row)
{
    return (row_is_sum(row) || row_is_watermark(row)) && !(row->flags & PVARIUM_NO_RESET);
}

static inline bool row_is_continuous(const struct pvarium_row *row)
{
    if (row->flags & (PVARIUM_STARTABLE | PVARIUM_CONTINUOUS))
        return row->flags & PVARIUM_CONTINUOUS;
    return row_class(row) != PVARIUM_TIMER && !row_is_watermark(row);
}

/* A timer that is not kept in a unit of the library's own. */
static inline bool row_is_in_seconds(const struct pvarium_row *row)
{
    return row_class(row) == PVARIUM_TIMER && row->source.type != PVARIUM_TYPE_UINT64_;
}

static inline void *row_storage(const struct pvarium_row *row, size_t element)
{
    return (char *)row->source.storage + element * row->source.stride;
}

/* The plain type of the values in storage of that type, as a tool gets them, and their size. */
unsigned type_of_values(unsigned storage_type);
size_t type_size(unsigned plain_type);

/* Each returns NULL, or what is wrong. */
const char *table_fault(const struct pvarium_table *table);
const char *row_fault(const struct pvarium_row *row);

#endif
