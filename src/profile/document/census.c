#include "profile/document/census.h"

#include "common/array.h"
#include "common/json_values.h"

struct census census_create(int first_rank, bool is_condensed)
{
    struct census census = {.first_rank = first_rank, .is_condensed = is_condensed};
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++)
        census.sections[section].index_by_key = json_object();
    return census;
}

void census_clear(struct census *census)
{
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++) {
        for (int i = 0; i < census->sections[section].count; i++) {
            struct census_entry *entry = &census->sections[section].entries[i];
            json_decref(entry->info);
            statistics_clear(&entry->statistics);
            distribution_clear(&entry->distribution);
            groups_clear(&entry->values);
            groups_clear(&entry->failures);
        }
        free(census->sections[section].entries);
        json_decref(census->sections[section].index_by_key);
    }
}

/* `source` is the variable's entry in a tally or a part. NULL when out of memory. */
static struct census_entry *entry_for(struct census *census, enum tally_section which,
                                      const char *key, const json_t *source)
{
    struct census_section *section = &census->sections[which];
    if (!json_object_get(section->index_by_key, key)) {
        struct census_entry *grown = array_grow(section->entries, section->count, sizeof *grown);
        if (!grown)
            return NULL;
        section->entries = grown;
        if (json_object_set_new(section->index_by_key, key, json_integer(section->count)) != 0)
            return NULL;
        grown[section->count++] = (struct census_entry){
            .next_rank = census->first_rank,
            .values = {.key = "value", .is_bounded = census->is_condensed},
            .failures = {.key = "reason", .is_bounded = census->is_condensed}};
    }
    struct census_entry *entry = &section->entries[json_integer_at(section->index_by_key, key)];
    if (!entry->info)
        entry->info = json_incref(json_object_get(source, "info"));
    return entry;
}

static bool note_silence_up_to(struct census_entry *entry, int rank)
{
    if (entry->next_rank >= rank)
        return true;
    json_t *reason = json_string("these ranks did not report it");
    bool ok = groups_add(&entry->failures, reason, (struct range){entry->next_rank, rank - 1});
    json_decref(reason);
    entry->next_rank = rank;
    return ok;
}

static bool add_run(struct census_entry *entry, enum tally_section section, struct run run)
{
    if (!note_silence_up_to(entry, run.ranks.first))
        return false;
    entry->next_rank = run.ranks.last + 1;
    json_t *value = json_object_get(run.reading, "value");
    if (!value)
        return groups_add(&entry->failures, json_object_get(run.reading, "error"), run.ranks);
    entry->has_value = true;
    if (section == TALLY_CVARS)
        return groups_add(&entry->values, value, run.ranks);
    if (!statistics_add(&entry->statistics, value, run.ranks.last - run.ranks.first + 1))
        return false;
    if (!entry->values.is_bounded)
        return true;
    return json_has_number(value)
               ? distribution_add(&entry->distribution, json_total(value), run.ranks)
               : groups_add(&entry->values, value, run.ranks);
}

void census_add_tally(struct census *census, const json_t *tally)
{
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++) {
        const char *key;
        const json_t *source;
        json_object_foreach(tally_entries(tally, section), key, source) {
            struct census_entry *entry = entry_for(census, section, key, source);
            census->has_failed |= !entry;
            for (size_t i = 0; entry && i < tally_run_count(source); i++)
                census->has_failed |= !add_run(entry, section, tally_run_at(source, i));
        }
    }
}

static bool add_part_of_entry(struct census_entry *entry, int first_rank, const json_t *part)
{
    bool ok = note_silence_up_to(entry, first_rank) &&
              statistics_add_part(&entry->statistics, part) &&
              distribution_add_part(&entry->distribution, part) &&
              groups_add_part(&entry->values, json_object_get(part, "values")) &&
              groups_add_part(&entry->failures, json_object_get(part, "failures"));
    entry->next_rank = (int)json_integer_at(part, "next_rank");
    entry->has_value = entry->values.count > 0 || entry->distribution.count > 0;
    return ok;
}

int census_first_rank(const json_t *part)
{
    return (int)json_integer_at(part, "first_rank");
}

void census_add_part(struct census *census, const json_t *part)
{
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++) {
        const char *key;
        const json_t *source;
        json_object_foreach(tally_entries(part, section), key, source) {
            struct census_entry *entry = entry_for(census, section, key, source);
            census->has_failed |=
                !entry || !add_part_of_entry(entry, census_first_rank(part), source);
        }
    }
}

void census_close(struct census *census, int size)
{
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++)
        for (int i = 0; i < census->sections[section].count; i++)
            census->has_failed |= !note_silence_up_to(&census->sections[section].entries[i], size);
}

void census_put_figures(json_t **pvar, const struct census_entry *entry)
{
    statistics_put(pvar, &entry->statistics);
    distribution_put(pvar, &entry->distribution);
    if (entry->values.count > 0)
        json_put(pvar, "values", groups_to_json(&entry->values));
}

static json_t *entry_to_json(const struct census_entry *entry)
{
    json_t *json = json_pack("{s:O*, s:i}", "info", entry->info, "next_rank", entry->next_rank);
    census_put_figures(&json, entry);
    if (entry->failures.count > 0)
        json_put(&json, "failures", groups_to_json(&entry->failures));
    return json;
}

json_t *census_to_json(const struct census *census)
{
    json_t *part = census->has_failed ? NULL : json_pack("{s:i}", "first_rank", census->first_rank);
    for (enum tally_section which = 0; part && which < TALLY_SECTIONS; which++) {
        const struct census_section *section = &census->sections[which];
        json_t *entries = json_object(), *index;
        const char *key;
        json_object_foreach(section->index_by_key, key, index)
            json_put(&entries, key, entry_to_json(&section->entries[json_integer_value(index)]));
        json_put(&part, tally_section_keys[which], entries);
    }
    return part;
}
