#include "profile/document/tally.h"

#include "common/json_values.h"

enum {
    FIRST,
    LAST,
    READING
};

const char *const tally_section_keys[TALLY_SECTIONS] = {"pvars", "cvars"};

json_t *tally_for_one_rank(void)
{
    return json_pack("{s:i, s:{}, s:{}}", "ranks", 1, "pvars", "cvars");
}

json_t *tally_key(const char *var_class, const char *name)
{
    return json_sprintf("%s %s", var_class, name);
}

json_t *tally_key_of(const json_t *variable)
{
    return tally_key(json_string_at(variable, "class"), json_string_at(variable, "name"));
}

json_t *tally_entries(const json_t *tally, enum tally_section section)
{
    return json_object_get(tally, tally_section_keys[section]);
}

/* Takes `key`, `entry` and `reading` over. */
static void add_entry(json_t **tally, enum tally_section section, json_t *key, json_t *entry,
                      int rank, json_t *reading)
{
    json_put(&entry, "runs", json_pack("[[i, i, o]]", rank, rank, reading));
    if (json_object_set_new(tally_entries(*tally, section), json_string_value(key), entry) != 0)
        json_drop(tally);
    json_decref(key);
}

void tally_add(json_t **tally, enum tally_section section, json_t *info, int rank, json_t *reading)
{
    json_t *key = tally_key_of(info);
    add_entry(tally, section, key, json_pack("{s:o}", "info", info), rank, reading);
}

void tally_add_unwanted(json_t **tally, const char *var_class, const char *name, int rank,
                        json_t *reading)
{
    add_entry(tally, TALLY_PVARS, tally_key(var_class, name), json_object(), rank, reading);
}

void tally_add_idle(json_t **tally, const char *var_class, const char *name, json_t *reading)
{
    json_t *key = tally_key(var_class, name);
    if (!json_object_get(*tally, "idle"))
        json_put(tally, "idle", json_object());
    if (json_object_set_new(json_object_get(*tally, "idle"), json_string_value(key), reading) != 0)
        json_drop(tally);
    json_decref(key);
}

void tally_settle_idle(json_t **tally, int rank, bool (*is_needed)(const char *, const void *),
                       const void *context)
{
    json_t *idle = json_incref(json_object_get(*tally, "idle")), *reading;
    json_object_del(*tally, "idle");
    const char *key;
    json_object_foreach(idle, key, reading)
        if (is_needed(key, context))
            add_entry(tally, TALLY_PVARS, json_string(key), json_object(), rank,
                      json_incref(reading));
    json_decref(idle);
}

size_t tally_run_count(const json_t *entry)
{
    return json_array_size(json_object_get(entry, "runs"));
}

struct run tally_run_at(const json_t *entry, size_t index)
{
    const json_t *run = json_array_get(json_object_get(entry, "runs"), index);
    return (struct run){.ranks = {(int)json_integer_value(json_array_get(run, FIRST)),
                                  (int)json_integer_value(json_array_get(run, LAST))},
                        .reading = json_array_get(run, READING)};
}

void tally_stretch(json_t *entry, int last)
{
    const json_t *run = json_array_get(json_object_get(entry, "runs"), tally_run_count(entry) - 1);
    json_integer_set(json_array_get(run, LAST), last);
}

static bool merge_entry(json_t *entry, const json_t *later)
{
    json_t *info = json_object_get(later, "info");
    if (info && !json_object_get(entry, "info") && json_object_set(entry, "info", info) != 0)
        return false;
    json_t *later_runs = json_object_get(later, "runs");
    struct run left = tally_run_at(entry, tally_run_count(entry) - 1);
    struct run right = tally_run_at(later, 0);
    if (left.ranks.last + 1 == right.ranks.first && json_equal(left.reading, right.reading)) {
        tally_stretch(entry, right.ranks.last);
        json_array_remove(later_runs, 0);
    }
    return json_array_extend(json_object_get(entry, "runs"), later_runs) == 0;
}

static bool merge_section(json_t *tally, const json_t *later, enum tally_section section)
{
    json_t *entries = tally_entries(tally, section), *entry;
    const char *key;
    json_object_foreach(tally_entries(later, section), key, entry) {
        json_t *known = json_object_get(entries, key);
        if (known ? !merge_entry(known, entry) : json_object_set(entries, key, entry) != 0)
            return false;
    }
    return true;
}

void tally_merge(json_t **tally, json_t *later)
{
    if (!*tally) {
        *tally = later;
        return;
    }
    json_integer_set(json_object_get(*tally, "ranks"),
                     tally_rank_count(*tally) + tally_rank_count(later));
    if (!merge_section(*tally, later, TALLY_PVARS) || !merge_section(*tally, later, TALLY_CVARS))
        json_drop(tally);
    json_decref(later);
}

int tally_rank_count(const json_t *tally)
{
    return (int)json_integer_at(tally, "ranks");
}

json_t *tally_value_at(const json_t *entry, int rank)
{
    size_t low = 0, high = tally_run_count(entry);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        struct run run = tally_run_at(entry, middle);
        if (rank < run.ranks.first)
            high = middle;
        else if (rank > run.ranks.last)
            low = middle + 1;
        else
            return json_object_get(run.reading, "value");
    }
    return NULL;
}

json_t *tally_pvar_value(const json_t *tally, const char *key, int rank)
{
    return tally_value_at(json_object_get(tally_entries(tally, TALLY_PVARS), key), rank);
}
