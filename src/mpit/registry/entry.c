#include "mpit/registry/entry.h"

#include <stdlib.h>
#include <string.h>

enum entry_kind entry_kind_of(const struct pvarium_row *row)
{
    if (row->kind == PVARIUM_ROW_CATEGORY_)
        return ENTRY_CATEGORY;
    if (row->kind == PVARIUM_ROW_EVENT_)
        return ENTRY_EVENT;
    return row->kind == PVARIUM_ROW_PVAR_ ? ENTRY_PVAR : ENTRY_CVAR;
}

bool entry_needs_enum(const struct pvarium_row *row)
{
    return row->choices || row->kind == PVARIUM_ROW_BOOL_ || row->kind == PVARIUM_ROW_EVENT_;
}

void entry_destroy(struct registry_entry *entry)
{
    if (!entry)
        return;
    free((char *)entry->row.name);
    free((char *)entry->row.description);
    free((char *)entry->row.unit);
    free((void *)entry->row.fields.items);
    free(entry->provider);
    free((void *)entry->marks);
    choices_clear(&entry->items);
    free(entry);
}

static struct registry_entry *kept_if(bool is_complete, struct registry_entry *entry)
{
    if (is_complete)
        return entry;
    entry_destroy(entry);
    return NULL;
}

/* Without their names, which the event's enum keeps. */
static bool copy_fields(struct registry_entry *event, const struct pvarium_list *fields)
{
    struct pvarium_field *copies = calloc(fields->count, sizeof *copies);
    for (size_t i = 0; copies && i < fields->count; i++) {
        const struct pvarium_field *field = list_item(fields, i);
        copies[i] = (struct pvarium_field){.type = field->type, .offset = field->offset};
    }
    event->row.fields = (struct pvarium_list){copies, sizeof *copies, fields->count};
    return copies != NULL;
}

struct registry_entry *entry_create(const struct pvarium_row *row, const char *provider)
{
    struct registry_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return NULL;
    *entry = (struct registry_entry){
        .kind = entry_kind_of(row),
        .provider = strdup(provider),
        .is_callback = row->source.read != NULL,
        .row = {.kind = row->kind,
                .flags = row->flags,
                .name = strdup(row->name),
                .description = strdup(row->description),
                .unit = strdup(row->unit ? row->unit : "none"),
                .source = {.type = row->source.type, .count = row->source.count},
                .range = row->range},
        .changing = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
    };
    bool is_complete =
        entry->provider && entry->row.name && entry->row.description && entry->row.unit;
    if (is_complete && entry->kind == ENTRY_EVENT)
        is_complete = copy_fields(entry, &row->fields);
    if (is_complete && row_has_marks(row)) {
        entry->marks = calloc(row->source.count, sizeof *entry->marks);
        is_complete = entry->marks != NULL;
    }
    return kept_if(is_complete, entry);
}

static bool fill_enum(struct choices *choices, const struct pvarium_row *row)
{
    if (row->kind == PVARIUM_ROW_BOOL_)
        return choices_name(choices, "pvarium_boolean", "") && choices_add(choices, "false", 0) &&
               choices_add(choices, "true", 1);
    if (row->kind == PVARIUM_ROW_EVENT_) {
        for (size_t i = 0; i < row->fields.count; i++) {
            const struct pvarium_field *field = list_item(&row->fields, i);
            if (!choices_add(choices, field->name, (int)i))
                return false;
        }
        return choices_name(choices, row->name, "_elements");
    }
    for (size_t i = 0; i < row->choices->items.count; i++) {
        const struct pvarium_item *item = list_item(&row->choices->items, i);
        if (!choices_add(choices, item->name, item->value))
            return false;
    }
    return choices_name(choices, row->choices->name, "");
}

struct registry_entry *entry_create_enum(const struct pvarium_row *row)
{
    struct registry_entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    entry->kind = ENTRY_ENUM;
    if (fill_enum(&entry->items, row))
        entry->row.name = strdup(entry->items.name);
    return kept_if(entry->row.name != NULL, entry);
}

static bool have_equal_fields(const struct pvarium_list *a, const struct pvarium_list *b)
{
    const struct pvarium_field *left = a->items, *right = b->items;
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (left[i].type != right[i].type || left[i].offset != right[i].offset)
            return false;
    return a->count == b->count;
}

static bool have_equal_ranges(const struct pvarium_range_ *a, const struct pvarium_range_ *b)
{
    return a->low == b->low && a->high == b->high && a->real_low == b->real_low &&
           a->real_high == b->real_high;
}

bool entry_equal(const struct registry_entry *a, const struct registry_entry *b)
{
    if (a->kind == ENTRY_ENUM)
        return choices_equal(&a->items, &b->items);
    const struct pvarium_row *left = &a->row, *right = &b->row;
    return a->category == b->category && a->is_callback == b->is_callback &&
           a->choices == b->choices && strcmp(a->provider, b->provider) == 0 &&
           left->kind == right->kind && left->flags == right->flags &&
           left->source.type == right->source.type && left->source.count == right->source.count &&
           strcmp(left->unit, right->unit) == 0 &&
           strcmp(left->description, right->description) == 0 &&
           have_equal_ranges(&left->range, &right->range) &&
           have_equal_fields(&left->fields, &right->fields);
}

struct pvarium_watch_ *entry_watch(const struct registry_entry *entry, size_t element)
{
    const struct pvarium_row *row = &entry->row;
    if (entry->kind == ENTRY_EVENT)
        return &((struct pvarium_event *)row->source.storage)->watch_;
    if (row->source.type == PVARIUM_TYPE_TIMER_)
        return &((struct pvarium_timer *)row_storage(row, element))->watch_;
    if (row->source.type == STOPWATCH_TYPE)
        return &((struct stopwatch *)row_storage(row, element))->watch;
    if (!row_is_watermark(row))
        return NULL;
    struct pvarium_level *level = row_storage(row, element);
    return row_class(row) == PVARIUM_HIGHWATERMARK ? &level->high_ : &level->low_;
}
