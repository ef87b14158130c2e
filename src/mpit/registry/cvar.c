#include "mpit/registry/cvar.h"

#include "common/value.h"

#include <inttypes.h>

static atomic_bool init_has_begun;

/* Held only for a copy, so that a reader never waits for a change callback. */
static pthread_mutex_t strings = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void cvar_fix_for_init(void)
{
    init_has_begun = true;
}

static struct pvarium_change stored_value(const struct pvarium_row *row)
{
    void *storage = row->source.storage;
    switch (row->source.type) {
    case PVARIUM_TYPE_BOOL_:
        return (struct pvarium_change){.integer = pvarium_load((bool *)storage)};
    case PVARIUM_TYPE_INT_: {
        int number = pvarium_load((int *)storage);
        return (struct pvarium_change){.integer =
                                           row->kind == PVARIUM_ROW_BOOL_ ? number != 0 : number};
    }
    case PVARIUM_TYPE_INT64_:
        return (struct pvarium_change){.integer = pvarium_load((int64_t *)storage)};
    case PVARIUM_TYPE_DOUBLE_:
        return (struct pvarium_change){.real = pvarium_load((double *)storage)};
    default:
        return (struct pvarium_change){.string = storage};
    }
}

static void store(const struct pvarium_row *row, const struct pvarium_change *change)
{
    void *storage = row->source.storage;
    switch (row->source.type) {
    case PVARIUM_TYPE_BOOL_:
        pvarium_store((bool *)storage, change->integer != 0);
        break;
    case PVARIUM_TYPE_INT_:
        pvarium_store((int *)storage, (int)change->integer);
        break;
    case PVARIUM_TYPE_INT64_:
        pvarium_store((int64_t *)storage, change->integer);
        break;
    case PVARIUM_TYPE_DOUBLE_:
        pvarium_store((double *)storage, change->real);
        break;
    default:
        pthread_mutex_lock(&strings);
        if (change->string)
            memmove(storage, change->string, strlen(change->string) + 1);
        pthread_mutex_unlock(&strings);
    }
}

bool cvar_takes(const struct registry_entry *cvar, const struct pvarium_change *change)
{
    const struct pvarium_row *row = &cvar->row;
    if (row->source.type == PVARIUM_TYPE_CHAR_)
        return change->string && strnlen(change->string, row->source.count) < row->source.count;
    if (cvar->choices)
        return choices_find(cvar->choices, change->integer) != NULL;
    if (row->kind == PVARIUM_ROW_DOUBLE_)
        return change->real >= row->range.real_low && change->real <= row->range.real_high;
    return change->integer >= row->range.low && change->integer <= row->range.high;
}

bool cvar_holds_legal_value(const struct registry_entry *cvar)
{
    struct pvarium_change value = stored_value(&cvar->row);
    return cvar_takes(cvar, &value);
}

static void copy_string(const char *stored, size_t size, char *value)
{
    pthread_mutex_lock(&strings);
    *(char *)mempcpy(value, stored, strnlen(stored, size - 1)) = '\0';
    pthread_mutex_unlock(&strings);
}

enum pvarium_status cvar_read(struct registry_entry *cvar, unsigned generation, void *value)
{
    if (!refcount_enter(&cvar->refcount, generation))
        return PVARIUM_ABSENT;
    const struct pvarium_source_ *source = &cvar->row.source;
    struct pvarium_change stored = stored_value(&cvar->row);
    if (stored.string)
        copy_string(stored.string, source->count, value);
    else if (source->type == PVARIUM_TYPE_DOUBLE_)
        *(double *)value = stored.real;
    else if (source->type == PVARIUM_TYPE_INT64_)
        *(int64_t *)value = stored.integer;
    else
        *(int *)value = (int)stored.integer;
    refcount_leave(&cvar->refcount);
    return PVARIUM_OK;
}

enum pvarium_status cvar_set(struct registry_entry *cvar, unsigned generation,
                             struct pvarium_change change)
{
    if (!refcount_enter(&cvar->refcount, generation))
        return PVARIUM_ABSENT;
    pthread_mutex_lock(&cvar->changing);
    change.size = sizeof change;
    change.name = cvar->row.name;
    change.context = cvar->row.context;
    int verdict = cvar_takes(cvar, &change) ? PVARIUM_OK : PVARIUM_INVALID;
    if (verdict == PVARIUM_OK && cvar->row.change)
        verdict = cvar->row.change(&change);
    if (verdict == PVARIUM_OK)
        store(&cvar->row, &change);
    pthread_mutex_unlock(&cvar->changing);
    refcount_leave(&cvar->refcount);
    bool is_known = verdict >= PVARIUM_OK && verdict <= PVARIUM_NEVER && verdict != PVARIUM_ABSENT;
    return is_known ? (enum pvarium_status)verdict : PVARIUM_INVALID;
}

enum pvarium_status cvar_write(struct registry_entry *cvar, unsigned generation, const void *value)
{
    const struct pvarium_row *row = &cvar->row;
    if (cvar->refcount.generation != generation)
        return PVARIUM_ABSENT;
    if (row_class(row) < PVARIUM_SCOPE_LOCAL ||
        (row->flags & PVARIUM_BEFORE_INIT && init_has_begun))
        return PVARIUM_NEVER;
    struct pvarium_change change = {0};
    if (row->source.type == PVARIUM_TYPE_CHAR_)
        change.string = value;
    else if (row->source.type == PVARIUM_TYPE_DOUBLE_)
        change.real = *(const double *)value;
    else if (row->source.type == PVARIUM_TYPE_INT64_)
        change.integer = *(const int64_t *)value;
    else
        change.integer = *(const int *)value;
    return cvar_set(cvar, generation, change);
}

void cvar_describe_legal_values(const struct registry_entry *cvar, struct text *text)
{
    const struct pvarium_range_ *range = &cvar->row.range;
    switch (cvar->row.kind) {
    case PVARIUM_ROW_STRING_:
        text_append(text, "at most %zu bytes", cvar->row.source.count - 1);
        break;
    case PVARIUM_ROW_BOOL_:
        text_append(text, VALUE_BOOLEAN_WORDS);
        break;
    case PVARIUM_ROW_INT_:
        text_append(text, "a whole number from %" PRId64 " to %" PRId64, range->low, range->high);
        break;
    case PVARIUM_ROW_DOUBLE_:
        text_append(text, "a number from ");
        value_print_double(text, range->real_low);
        text_append(text, " to ");
        value_print_double(text, range->real_high);
        break;
    default:
        for (int i = 0; i < cvar->choices->count; i++)
            text_append(text, "%s%s", i > 0 ? ", " : "one of ", cvar->choices->items[i].name);
    }
}
