#include "profile/dump/writer.h"

#include "common/array.h"
#include "common/memory.h"
#include "common/schema.h"
#include "common/user.h"
#include "config.h"
#include "profile/dump/efficiency_key.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/variables.h"

#include <limits.h>
#include <stdlib.h>

static json_t *list_missing_ranks(const struct profile *profile)
{
    struct rangeset missing = {0};
    const struct rangeset all = RANGESET_BELOW(profile->job.ranks);
    memory_check(rangeset_add_difference(&missing, &all, &profile->reporters.ranks));
    json_t *ranks = json_from_rangeset(&missing);
    rangeset_clear(&missing);
    return ranks;
}

static void add_owner(json_t *section, const struct job_facts *job)
{
    char user[LOGIN_NAME_MAX];
    user_append_name((uid_t)job->user, &TEXT_IN(user));
    json_set_text(section, "user", user);
    if (*job->id)
        json_set_text(section, "id", job->id);
    if (*job->account)
        json_set_text(section, "account", job->account);
    if (job->cores_per_rank > 0)
        json_object_set_new(section, "cores_per_rank", json_integer(job->cores_per_rank));
}

static json_t *job_section(const struct profile *profile, bool is_snapshot)
{
    const struct job_facts *job = &profile->job;
    json_t *section =
        json_pack("{s:i, s:o, s:o, s:s, s:o, s:b, s:b, s:f, s:f, s:o, s:o}", "ranks", job->ranks,
                  "command", json_from_strings(job->command), "mpi", json_from_bytes(job->mpi),
                  "pvarium", PACKAGE_VERSION, "started", json_from_time(job->started), "spawned",
                  job->is_spawned, "complete",
                  !is_snapshot && profile->reporters.count == job->ranks &&
                      profile->ranks_of_parts == job->ranks,
                  "wall_seconds", profile->longest_seconds, "rank_seconds", profile->rank_seconds,
                  "run", json_sprintf("%016llx", (unsigned long long)job->token), "missing_ranks",
                  list_missing_ranks(profile));
    add_owner(section, job);
    if (!is_snapshot)
        ending_set(section, (struct ending){.how = ENDED_FINALIZE});
    return section;
}

void ending_set(json_t *job, struct ending ending)
{
    json_set_text(job, "ended", ending_word(ending.how));
    /* A launcher may kill the others before the first silent death is seen. */
    if (ending.how != ENDED_FINALIZE && ending.how != ENDED_UNKNOWN)
        json_object_set_new(job, "ended_by", json_integer(ending.rank));
    if (ending.how == ENDED_SIGNAL || ending.how == ENDED_EXIT)
        json_object_set_new(job, ending.how == ENDED_SIGNAL ? "signal" : "exit_status",
                            json_integer(ending.code & 0xff));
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
    efficiency_key_set(dump, profile->useful);
    if (profile->is_condensed)
        add_condensed_values(dump, profile);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->write)
            (*module)->write(profile, dump);
    json_object_set_new(dump, "changes", changes_section(profile));
    json_add_variables(dump, profile);
    return dump;
}
