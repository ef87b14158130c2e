#include "mpit/registry/row.h"

#include "common/value.h"
#include "mpit/registry/labels.h"

#include <limits.h>
#include <string.h>

enum {
    LONGEST_DESCRIPTION = 4096,
    MOST_ITEMS = 1024
};

#define TYPE(name) (1U << PVARIUM_TYPE_##name##_)
#define NAME_RULE "1 to 100 printable ASCII characters, without space, = ; [ or ]"

unsigned type_of_values(unsigned storage_type)
{
    switch (storage_type) {
    case PVARIUM_TYPE_BOOL_:
        return PVARIUM_TYPE_INT_;
    case STOPWATCH_TYPE:
    case PVARIUM_TYPE_TIMER_:
    case PVARIUM_TYPE_LEVEL_:
        return PVARIUM_TYPE_UINT64_;
    case PVARIUM_TYPE_DOUBLE_LEVEL_:
        return PVARIUM_TYPE_DOUBLE_;
    default:
        return storage_type;
    }
}

size_t type_size(unsigned plain_type)
{
    if (plain_type == PVARIUM_TYPE_CHAR_)
        return sizeof(char);
    return plain_type == PVARIUM_TYPE_INT_ ? sizeof(int) : sizeof(uint64_t);
}

static bool is_one_of(unsigned type, unsigned types)
{
    return type <= STOPWATCH_TYPE && (types >> type & 1);
}

static bool is_short_text(const char *text, const char *forbidden)
{
    size_t length = text ? strnlen(text, ROW_LONGEST_NAME + 1) : 0;
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~' || strchr(forbidden, text[i]))
            return false;
    return length > 0 && length <= ROW_LONGEST_NAME;
}

static bool is_name(const char *text)
{
    return is_short_text(text, " =;[]");
}

static bool is_list(const struct pvarium_list *list, size_t least_item_size, size_t most)
{
    return list->items && list->item_size >= least_item_size && list->count > 0 &&
           list->count <= most;
}

/* Items and fields both begin with their name. */
static bool has_distinct_names(const struct pvarium_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *name = *(const char *const *)list_item(list, i);
        if (!is_short_text(name, " "))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (value_is_word(name, *(const char *const *)list_item(list, earlier)))
                return false;
    }
    return true;
}

const char *table_fault(const struct pvarium_table *table)
{
    if (!table || table->size < sizeof *table)
        return "it was not made with PVARIUM_TABLE";
    if (!is_name(table->provider))
        return "its provider must be " NAME_RULE;
    if (!is_list(&table->rows, sizeof(struct pvarium_row), ROW_MOST_ROWS))
        return "it must have 1 to 65536 rows";
    return NULL;
}

static const char *enum_fault(const struct pvarium_enum *choices)
{
    if (!choices || choices->size < sizeof *choices)
        return "its enum was not made with PVARIUM_ENUM";
    if (!is_name(choices->name))
        return "the name of its enum must be " NAME_RULE;
    if (!is_list(&choices->items, sizeof(struct pvarium_item), MOST_ITEMS))
        return "its enum must have 1 to 1024 items";
    if (!has_distinct_names(&choices->items))
        return "the items of its enum need short ASCII names without spaces, that differ by more "
               "than case";
    return NULL;
}

static const char *class_fault(const struct pvarium_row *row)
{
#define AMOUNTS (TYPE(UINT64) | TYPE(DOUBLE))
#define LEVELS (TYPE(LEVEL) | TYPE(DOUBLE_LEVEL))
    static const struct {
        unsigned types;
        const char *rule;
    } classes[] = {
        [0] = {0, "it names no class"},
        [PVARIUM_STATE] = {TYPE(INT), "a state must be an int"},
        [PVARIUM_LEVEL] = {AMOUNTS | LEVELS,
                           "a level must be a uint64_t, a double or a pvarium_level"},
        [PVARIUM_SIZE] = {AMOUNTS | LEVELS,
                          "a size must be a uint64_t, a double or a pvarium_level"},
        [PVARIUM_PERCENTAGE] = {TYPE(DOUBLE) | TYPE(DOUBLE_LEVEL), "a percentage must be a double"},
        [PVARIUM_HIGHWATERMARK] = {LEVELS, "a watermark must be a pvarium_level"},
        [PVARIUM_LOWWATERMARK] = {LEVELS, "a watermark must be a pvarium_level"},
        [PVARIUM_COUNTER] = {TYPE(UINT64), "a counter must be a uint64_t"},
        [PVARIUM_AGGREGATE] = {AMOUNTS, "an aggregate must be a uint64_t or a double"},
        [PVARIUM_TIMER] = {AMOUNTS | TYPE(TIMER) | 1U << STOPWATCH_TYPE,
                           "a timer must be a pvarium_timer, a double or a uint64_t"},
        [PVARIUM_GENERIC] = {AMOUNTS | TYPE(INT) | TYPE(INT64) | TYPE(CHAR),
                             "a generic pvar must be a number or a string"},
    };
    unsigned index = row_class(row) <= PVARIUM_GENERIC ? row_class(row) : 0;
    return is_one_of(row->source.type, classes[index].types) ? NULL : classes[index].rule;
}

static const char *pvar_options_fault(const struct pvarium_row *row)
{
    unsigned options = row->flags - row_class(row), pace = PVARIUM_STARTABLE | PVARIUM_CONTINUOUS;
    if (options & ~(PVARIUM_NO_RESET | PVARIUM_PER_COMM | pace))
        return "it has an option that is not for pvars";
    if ((options & pace) == pace)
        return "it cannot be both startable and continuous";
    if (options & PVARIUM_STARTABLE && !row_is_sum(row) && !row_is_watermark(row))
        return "only counters, aggregates, timers and watermarks can be started";
    if (options & PVARIUM_PER_COMM && !row->source.read)
        return "only a callback can be bound to a communicator";
    return NULL;
}

static const char *pvar_fault(const struct pvarium_row *row)
{
    const char *fault = class_fault(row);
    if (fault)
        return fault;
    if (row->source.read && row->source.type == PVARIUM_TYPE_CHAR_ && !row->source.length)
        return "a string needs a length callback";
    if (row->source.storage && row->source.type == PVARIUM_TYPE_CHAR_ && row->source.count < 2)
        return "a string needs PVARIUM_PVAR_ARRAY and its size";
    if (row->unit && !is_short_text(row->unit, ";[]"))
        return "its unit must be NULL, or 1 to 100 printable ASCII characters without ; [ or ]";
    if (row->unit && row_is_in_seconds(row) && strcmp(row->unit, "seconds") != 0)
        return "the unit of this timer is seconds";
    if (row->choices && row->source.type != PVARIUM_TYPE_INT_)
        return "only an int can have an enum";
    fault = row->choices ? enum_fault(row->choices) : NULL;
    return fault ? fault : pvar_options_fault(row);
}

static const char *cvar_fault(const struct pvarium_row *row)
{
    static const unsigned types[] = {[PVARIUM_ROW_INT_] = TYPE(INT) | TYPE(INT64),
                                     [PVARIUM_ROW_BOOL_] = TYPE(INT) | TYPE(BOOL),
                                     [PVARIUM_ROW_ENUM_] = TYPE(INT),
                                     [PVARIUM_ROW_DOUBLE_] = TYPE(DOUBLE),
                                     [PVARIUM_ROW_STRING_] = TYPE(CHAR)};
    unsigned scope = row->flags & ~PVARIUM_BEFORE_INIT;
    if (scope < PVARIUM_SCOPE_CONSTANT || scope > PVARIUM_SCOPE_ALL_EQ)
        return "it names no scope, or has an option that is not for cvars";
    if (!is_one_of(row->source.type, types[row->kind]) || !row->source.storage)
        return "its storage has the wrong type for this kind of cvar";
    if (row->range.low > row->range.high || !(row->range.real_low <= row->range.real_high))
        return "its range is empty";
    if (row->source.type == PVARIUM_TYPE_INT_ &&
        (row->range.low < INT_MIN || row->range.high > INT_MAX))
        return "its range does not fit in an int";
    return row->kind == PVARIUM_ROW_ENUM_ ? enum_fault(row->choices) : NULL;
}

static const char *event_fault(const struct pvarium_row *row)
{
    if (!is_list(&row->fields, sizeof(struct pvarium_field), MOST_ITEMS))
        return "an event must have 1 to 1024 fields";
    size_t end = 0;
    for (size_t i = 0; i < row->fields.count; i++) {
        const struct pvarium_field *field = list_item(&row->fields, i);
        if (!is_one_of(field->type, AMOUNTS | TYPE(INT) | TYPE(INT64)))
            return "a field must be an int, an int64_t, a uint64_t or a double";
        if (i == 0 ? field->offset != 0 : field->offset < end)
            return "its fields must begin with the record's first member, and keep their order";
        end = field->offset + type_size(field->type);
    }
    return has_distinct_names(&row->fields) ? NULL : "its fields need short, distinct ASCII names";
}

const char *row_fault(const struct pvarium_row *row)
{
    if (row->kind < PVARIUM_ROW_CATEGORY_ || row->kind > PVARIUM_ROW_STRING_)
        return "it is not a kind of row that this pvarium knows";
    if (!is_name(row->name))
        return "its name must be " NAME_RULE;
    if (!row->description || value_is_blank(row->description))
        return "it has no description";
    if (strnlen(row->description, LONGEST_DESCRIPTION + 1) > LONGEST_DESCRIPTION)
        return "its description is longer than 4096 bytes";
    if (strstr(row->description, LABEL_PROVIDER))
        return "its description holds a provider label, which pvarium adds itself";
    if (row->kind == PVARIUM_ROW_CATEGORY_)
        return NULL;
    if (!row->source.storage == !row->source.read)
        return "it has no storage";
    if (row->source.count < 1 || row->source.count > INT_MAX)
        return "its count must be from 1 to INT_MAX";
    if (row->kind == PVARIUM_ROW_EVENT_)
        return event_fault(row);
    return row->kind == PVARIUM_ROW_PVAR_ ? pvar_fault(row) : cvar_fault(row);
}
