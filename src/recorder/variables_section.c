#include "recorder/variables_section.h"

#include "client/json_values.h"
#include "recorder/statistics.h"
#include "recorder/tally.h"
#include "util/array.h"

/* The ranks that share one reading, which is NULL where they lack the variable. */
struct group {
    json_t *reading;
    struct rangeset ranks;
};

struct groups {
    struct group *items;
    int count;
    json_t *index_by_text; /* a variable may differ on every rank, so no linear search */
};

static struct group *group_for(struct groups *groups, json_t *reading)
{
    char *text = json_to_text(reading ? reading : json_null(), LAYOUT_COMPACT, &(size_t){0});
    const json_t *known = json_object_get(groups->index_by_text, text);
    struct group *grown = known ? NULL : array_grow(groups->items, groups->count, sizeof *grown);
    struct group *group = known ? &groups->items[json_integer_value(known)] : NULL;
    if (grown) {
        groups->items = grown;
        if (json_object_set_new(groups->index_by_text, text, json_integer(groups->count)) == 0) {
            group = &grown[groups->count++];
            *group = (struct group){.reading = reading};
        }
    }
    free(text);
    return group;
}

/* Groups the ranks that have a value, or those that have none, in the order of their lowest ranks.
 * Returns an array of {"ranks": ..., "value": ...} or of {"ranks": ..., "reason": ...}. */
static json_t *group_ranks(const json_t *entry, int size, bool with_value)
{
    struct groups groups = {.index_by_text = json_object()};
    bool ok = true;
    struct run_cursor cursor = {0};
    for (const struct run *run; ok && (run = tally_next_run(entry, size, &cursor));) {
        if ((json_object_get(run->reading, "value") != NULL) != with_value)
            continue;
        struct group *group = group_for(&groups, run->reading);
        ok = group && rangeset_add(&group->ranks, run->first, run->last);
    }

    json_t *list = ok ? json_array() : NULL;
    for (int i = 0; i < groups.count; i++) {
        const json_t *reading = groups.items[i].reading;
        json_t *item = json_object();
        json_put(&item, "ranks", json_from_rangeset(&groups.items[i].ranks));
        json_put(&item, with_value ? "value" : "reason",
                 reading ? json_incref(json_object_get(reading, with_value ? "value" : "error"))
                         : json_string("these ranks did not report it"));
        json_push(&list, item);
        rangeset_clear(&groups.items[i].ranks);
    }
    free(groups.items);
    json_decref(groups.index_by_text);
    return list;
}

static json_t *format_pvar(const json_t *entry, int size)
{
    json_t *per_rank = json_array();
    for (int rank = 0; rank < size; rank++) {
        json_t *value = tally_value_at(entry, rank);
        json_push(&per_rank, value ? json_incref(value) : json_null());
    }
    json_t *pvar = json_copy(json_object_get(entry, "info"));
    statistics_put(&pvar, per_rank);
    json_put(&pvar, "per_rank", per_rank);
    return pvar;
}

static json_t *format_cvar(const json_t *entry, int size)
{
    json_t *values = group_ranks(entry, size, true);
    json_t *cvar = json_copy(json_object_get(entry, "info"));
    json_put(&cvar, "value", json_incref(json_object_get(json_array_get(values, 0), "value")));
    if (json_array_size(values) > 1)
        json_put(&cvar, "differs", json_incref(values));
    json_decref(values);
    return cvar;
}

static bool has_any_value(const json_t *entry, int size)
{
    struct run_cursor cursor = {0};
    for (const struct run *run; (run = tally_next_run(entry, size, &cursor));)
        if (json_object_get(run->reading, "value"))
            return true;
    return false;
}

static void push_failures(json_t **unreadable, const char *kind, const json_t *entry, int size)
{
    json_t *failures = group_ranks(entry, size, false), *failure;
    if (!failures)
        json_drop(unreadable);
    const json_t *info = json_object_get(entry, "info");
    size_t index;
    json_array_foreach(failures, index, failure)
        json_push(unreadable,
                  json_pack("{s:s, s:O, s:O*, s:O, s:O}", "kind", kind, "name",
                            json_object_get(info, "name"), "class", json_object_get(info, "class"),
                            "ranks", json_object_get(failure, "ranks"), "reason",
                            json_object_get(failure, "reason")));
    json_decref(failures);
}

void variables_section_put(json_t **dump, const json_t *tally, int size)
{
    static const struct {
        const char *key, *kind;
        json_t *(*format)(const json_t *entry, int size);
    } sections[] = {{"pvars", "pvar", format_pvar}, {"cvars", "cvar", format_cvar}};

    json_t *unreadable = json_array();
    for (int i = 0; i < ARRAY_LENGTH(sections); i++) {
        json_t *variables = json_array(), *entry;
        const char *key;
        json_object_foreach(json_object_get(tally, sections[i].key), key, entry) {
            if (!json_object_get(entry, "info"))
                continue;
            if (has_any_value(entry, size))
                json_push(&variables, sections[i].format(entry, size));
            push_failures(&unreadable, sections[i].kind, entry, size);
        }
        json_put(dump, sections[i].key, variables);
    }
    json_put(dump, "unreadable", unreadable);
}
