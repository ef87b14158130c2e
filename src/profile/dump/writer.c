#include "profile/dump/writer.h"

#include "common/array.h"
#include "common/schema.h"
#include "config.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/variables.h"

#include <stdlib.h>

static json_t *job_section(const struct profile *profile, bool is_snapshot)
{
    const struct job_facts *job = &profile->job;
    return json_pack(
        "{s:i, s:o, s:o, s:s, s:o, s:b, s:b, s:f, s:f}", "ranks", job->ranks, "command",
        json_from_strings(job->command), "mpi", json_from_bytes(job->mpi), "pvarium",
        PACKAGE_VERSION, "started", json_from_time(job->started), "spawned", job->is_spawned,
        "complete",
        !is_snapshot && profile->ranks == job->ranks && profile->ranks_of_parts == job->ranks,
        "wall_seconds", profile->longest_seconds, "rank_seconds", profile->rank_seconds);
}

void dump_mark_condensed(json_t *dump, const char *what)
{
    if (!json_object_get(dump, "condensed"))
        json_object_set_new(dump, "condensed",
                            json_pack("{s:b, s:b}", "values", false, "traffic", false));
    json_object_set_new(json_object_get(dump, "condensed"), what, json_true());
}

static void add_condensed_values(json_t *dump, const struct profile *profile)
{
    dump_mark_condensed(dump, "values");
    if (profile->busy.count == 0)
        return;
    json_t *busy = json_object();
    json_add_distribution(busy, &profile->busy);
    json_object_set_new(json_object_get(dump, "condensed"), "busy_seconds", busy);
}

static int by_time(const void *a, const void *b)
{
    return array_order_doubles(&((const struct merged_change *)a)->change.seconds,
                               &((const struct merged_change *)b)->change.seconds);
}

static json_t *changes_section(struct profile *profile)
{
    json_t *changes = json_array();
    if (profile->change_count > 0)
        qsort(profile->changes, (size_t)profile->change_count, sizeof *profile->changes, by_time);
    for (int i = 0; i < profile->change_count; i++) {
        const struct change *change = &profile->changes[i].change;
        struct cursor effect = cursor_over(change->effect);
        struct reading previous = reading_take(&effect), value = reading_take(&effect);
        json_array_append_new(
            changes,
            json_pack("{s:o, s:o, s:o, s:o, s:f, s:o}", "name", json_from_bytes(change->name),
                      "value", json_from_reading(value, true), "previous",
                      json_from_reading(previous, true), "time", json_from_time(change->time),
                      "seconds", change->seconds, "ranks",
                      json_from_rangeset(&profile->changes[i].holders.ranks)));
    }
    return changes;
}

json_t *dump_from_profile(struct profile *profile, json_t *snapshot)
{
    json_t *dump = json_pack("{s:s, s:o}", "schema", DUMP_SCHEMA, "job",
                             job_section(profile, snapshot != NULL));
    if (snapshot)
        json_object_set_new(dump, "snapshot", snapshot);
    if (profile->is_condensed)
        add_condensed_values(dump, profile);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->write)
            (*module)->write(profile, dump);
    json_object_set_new(dump, "changes", changes_section(profile));
    json_add_variables(dump, profile);
    return dump;
}
