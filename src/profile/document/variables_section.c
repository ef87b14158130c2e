#include "profile/document/variables_section.h"

#include "common/json_values.h"

static json_t *list_by_rank(const json_t *tallied, int size)
{
    json_t *per_rank = json_array();
    for (int rank = 0; rank < size; rank++) {
        json_t *value = tally_value_at(tallied, rank);
        json_push(&per_rank, value ? json_incref(value) : json_null());
    }
    return per_rank;
}

/* `tallied` is NULL in a condensed dump. */
static json_t *format_pvar(const struct census_entry *entry, const json_t *tallied, int size)
{
    json_t *pvar = json_shallow_copy(entry->info);
    census_put_figures(&pvar, entry);
    if (tallied)
        json_put(&pvar, "per_rank", list_by_rank(tallied, size));
    return pvar;
}

static json_t *format_cvar(const struct census_entry *entry)
{
    json_t *cvar = json_shallow_copy(entry->info);
    json_put(&cvar, "value", json_incref(entry->values.items[0].value));
    if (entry->values.count > 1)
        json_put(&cvar, "differs", groups_to_json(&entry->values));
    return cvar;
}

static void push_failures(json_t **unreadable, const char *kind, const struct census_entry *entry)
{
    json_t *failures = groups_to_json(&entry->failures), *failure;
    if (!failures)
        json_drop(unreadable);
    size_t index;
    json_array_foreach(failures, index, failure) {
        json_t *item = json_pack("{s:s, s:O, s:O*}", "kind", kind, "name",
                                 json_object_get(entry->info, "name"), "class",
                                 json_object_get(entry->info, "class"));
        json_put_all(&item, failure);
        json_push(unreadable, item);
    }
    json_decref(failures);
}

void variables_section_put(json_t **dump, const struct census *census, const json_t *tally,
                           int size)
{
    json_t *unreadable = census->has_failed ? NULL : json_array();
    for (enum tally_section which = 0; unreadable && which < TALLY_SECTIONS; which++) {
        const struct census_section *section = &census->sections[which];
        const json_t *tallied = census->is_condensed ? NULL : tally_entries(tally, which), *index;
        json_t *variables = json_array();
        const char *key;
        json_object_foreach(section->index_by_key, key, index) {
            const struct census_entry *entry = &section->entries[json_integer_value(index)];
            if (!entry->info)
                continue;
            if (entry->has_value)
                json_push(&variables,
                          which == TALLY_CVARS
                              ? format_cvar(entry)
                              : format_pvar(entry, json_object_get(tallied, key), size));
            push_failures(&unreadable, which == TALLY_CVARS ? "cvar" : "pvar", entry);
        }
        json_put(dump, tally_section_keys[which], variables);
    }
    json_put(dump, "unreadable", unreadable);
}
