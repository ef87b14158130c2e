#include "recorder/tally.h"

#include "client/json_values.h"

enum {
    FIRST,
    LAST,
    READING
};

json_t *tally_for_one_rank(void)
{
    return json_pack("{s:i, s:{}, s:{}}", "ranks", 1, "pvars", "cvars");
}

json_t *tally_key(const char *var_class, const char *name)
{
    return json_sprintf("%s %s", var_class, name);
}

/* Takes `key`, `entry` and `reading` over. */
static void add_entry(json_t **tally, const char *section, json_t *key, json_t *entry, int rank,
                      json_t *reading)
{
    json_put(&entry, "runs", json_pack("[[i, i, o]]", rank, rank, reading));
    if (json_object_set_new(json_object_get(*tally, section), json_string_value(key), entry) != 0)
        json_drop(tally);
    json_decref(key);
}

void tally_add(json_t **tally, const char *section, json_t *info, int rank, json_t *reading)
{
    json_t *key = tally_key(json_string_at(info, "class"), json_string_at(info, "name"));
    add_entry(tally, section, key, json_pack("{s:o}", "info", info), rank, reading);
}

void tally_add_unwanted(json_t **tally, const char *var_class, const char *name, int rank,
                        json_t *reading)
{
    add_entry(tally, "pvars", tally_key(var_class, name), json_object(), rank, reading);
}

static struct run run_at(const json_t *runs, size_t index)
{
    const json_t *run = json_array_get(runs, index);
    return (struct run){.first = (int)json_integer_value(json_array_get(run, FIRST)),
                        .last = (int)json_integer_value(json_array_get(run, LAST)),
                        .reading = json_array_get(run, READING)};
}

static bool append_runs(json_t *runs, json_t *later)
{
    size_t last_index = json_array_size(runs) - 1;
    struct run left = run_at(runs, last_index), right = run_at(later, 0);
    if (left.last + 1 == right.first && json_equal(left.reading, right.reading)) {
        json_integer_set(json_array_get(json_array_get(runs, last_index), LAST), right.last);
        json_array_remove(later, 0);
    }
    return json_array_extend(runs, later) == 0;
}

static bool merge_entry(json_t *entry, const json_t *later)
{
    json_t *info = json_object_get(later, "info");
    if (info && !json_object_get(entry, "info") && json_object_set(entry, "info", info) != 0)
        return false;
    return append_runs(json_object_get(entry, "runs"), json_object_get(later, "runs"));
}

static bool merge_section(json_t *tally, const json_t *later, const char *section)
{
    json_t *entries = json_object_get(tally, section), *entry;
    const char *key;
    json_object_foreach(json_object_get(later, section), key, entry) {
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
    if (!merge_section(*tally, later, "pvars") || !merge_section(*tally, later, "cvars"))
        json_drop(tally);
    json_decref(later);
}

int tally_rank_count(const json_t *tally)
{
    return (int)json_integer_value(json_object_get(tally, "ranks"));
}

json_t *tally_find_pvar(const json_t *tally, const char *var_class, const char *name)
{
    json_t *key = tally_key(var_class, name);
    json_t *entry = json_object_get(json_object_get(tally, "pvars"), json_string_value(key));
    json_decref(key);
    return entry;
}

const struct run *tally_next_run(const json_t *entry, int size, struct run_cursor *cursor)
{
    if (cursor->next_rank >= size)
        return NULL;
    cursor->run = run_at(json_object_get(entry, "runs"), cursor->next_index);
    if (cursor->run.reading && cursor->run.first == cursor->next_rank) {
        cursor->next_index++;
    } else {
        int gap_end = cursor->run.reading ? cursor->run.first : size;
        cursor->run = (struct run){.first = cursor->next_rank, .last = gap_end - 1};
    }
    cursor->next_rank = cursor->run.last + 1;
    return &cursor->run;
}

json_t *tally_value_at(const json_t *entry, int rank)
{
    const json_t *runs = json_object_get(entry, "runs");
    size_t low = 0, high = json_array_size(runs);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        struct run run = run_at(runs, middle);
        if (rank < run.first)
            high = middle;
        else if (rank > run.last)
            low = middle + 1;
        else
            return json_object_get(run.reading, "value");
    }
    return NULL;
}
