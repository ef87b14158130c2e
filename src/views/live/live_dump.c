#include "views/live/live_dump.h"

#include "common/array.h"
#include "common/memory.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/dump/writer.h"
#include "record/transfer.h"
#include "views/report/deadlock.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

static struct job_time time_of(const struct live_job *job)
{
    struct job_time time = {.elapsed = job->seconds};
    for (int i = 0; i < job->count; i++)
        time.counted = MAX(time.counted, job->seconds - job->ranks[i].paused);
    return time;
}

/* The ranks' figures may differ in age, and nothing says that one has waited since its own. */
static struct rank_time time_up_to(const struct rank_values *values, struct job_time job)
{
    struct rank_time time = rank_time_of(values);
    struct call_under_way call = rank_values_longest_call(values);
    double not_added = reading_total(rank_values_find(values, "time_under_way"));
    rank_time_extend(&time, job.elapsed, call.function, call.seconds,
                     isnan(not_added) ? 0 : not_added);
    return time;
}

static void add_rank(struct profile *profile, struct rank_values values, struct job_time job,
                     struct live_selection selection)
{
    struct rank_time time = time_up_to(&values, job);
    struct rank_value *taken = memory_array((size_t)values.count, sizeof *taken);
    int count = 0;
    for (int i = 0; i < values.count; i++)
        if (!selection.takes || selection.takes(selection.pattern, values.items[i].variable->name))
            taken[count++] = values.items[i];
    values.items = taken;
    values.count = count;
    profile_add_parts(profile, values.parts);
    profile_add_rank(profile, &values, time, job);
    free(taken);
}

static json_t *json_from_peer(int peer)
{
    if (activity_word_for_peer(peer))
        return json_string(activity_word_for_peer(peer));
    return peer >= 0 ? json_integer(peer) : json_null();
}

static json_t *describe_call(const struct profile *profile, const struct rank_values *rank,
                             const struct call_under_way *call)
{
    json_t *object = json_pack("{s:i, s:o, s:o, s:f, s:o}", "rank", rank->rank, "function",
                               json_from_bytes(call->function), "peer", json_from_peer(call->peer),
                               "seconds", call->seconds, "host", json_from_bytes(rank->host));
    double process = reading_total(rank_values_find(rank, "process_id"));
    if (process > 0)
        json_object_set_new(object, "process_id", json_from_amount(process));
    if (rank->threads > rank->call_count)
        json_object_set_new(object, "other_threads",
                            json_integer(rank->threads - rank->call_count));
    if (rank->is_alive && rank->age > DEADLOCK_PATIENCE - 0.5)
        json_object_set_new(object, "silent", json_true());
    if (!call->has_site)
        return object;
    frames_describe_site(profile, call->site, object);
    if (call->site.size == 0)
        json_object_set_new(object, "rest", json_true());
    json_object_set_new(object, "regions", json_from_strings(call->regions));
    if (call->is_polling)
        json_object_set_new(object, "polling", json_true());
    if (call->request)
        json_set_text(object, "request", call->request);
    if (call->members && *call->members)
        json_set_text(object, "members", call->members);
    if (call->peer != PEER_NONE &&
        (call->request || call_kind_of(call->function) != CALL_COLLECTIVE))
        json_object_set_new(object, "tag",
                            call->tag >= 0 ? json_integer(call->tag) : json_string("any"));
    return object;
}

json_t *live_calls(const struct live_job *job, const struct lookups *lookups)
{
    const struct profile profile = {.lookups = lookups};
    json_t *calls = json_array();
    ARRAY_FOR_EACH(rank, job->ranks, job->count)
        ARRAY_FOR_EACH(call, rank->calls, rank->call_count)
            json_array_append_new(calls, describe_call(&profile, rank, call));
    return calls;
}

double live_largest_message(const struct live_job *job)
{
    double largest = 0;
    ARRAY_FOR_EACH(rank, job->ranks, job->count)
        largest = MAX(largest, rank->largest_message);
    return largest;
}

struct useful_time live_useful_time(const struct live_job *job)
{
    struct useful_time useful = {0};
    struct job_time time = time_of(job);
    ARRAY_FOR_EACH(rank, job->ranks, job->count)
        useful_time_join(&useful, rank_time_useful(time_up_to(rank, time), time));
    return useful;
}

static json_t *describe_snapshot(const struct profile *profile, const struct live_job *job,
                                 bool is_last)
{
    json_t *calls = live_calls(job, profile->lookups);
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:o}", "job", job->id, "state",
                     is_last ? "dead" : live_job_state_name(job), "time",
                     json_from_time((time_t)job->time), "seen", live_job_ranks_to_json(job),
                     "largest_message", json_from_amount(live_largest_message(job)), "calls",
                     calls);
}

/* "seen" says it once for all variables. */
static void drop_remarks_on_unseen(json_t *dump, const struct live_job *job)
{
    struct rangeset seen = live_job_seen(job);
    json_t *unreadable = json_object_get(dump, "unreadable");
    for (size_t index = json_array_size(unreadable); index-- > 0;) {
        struct rangeset ranks = {0}, in_sight = {0};
        memory_check(
            rangeset_add_text(&ranks, json_string_at(json_array_get(unreadable, index), "ranks")) &&
            rangeset_add_intersection(&in_sight, &ranks, &seen));
        if (in_sight.count == 0)
            json_array_remove(unreadable, index);
        rangeset_clear(&ranks);
        rangeset_clear(&in_sight);
    }
    rangeset_clear(&seen);
}

/* The first bad end that has a time is taken for the cause of the others. */
static struct ending ending_of(const struct live_job *job)
{
    struct ending first = {.how = ENDED_FINALIZE, .rank = -1};
    ARRAY_FOR_EACH(rank, job->ranks, job->count) {
        bool has_cause = first.rank >= 0,
             is_silent = rank->ended.how == ENDED_NOT_YET || rank->ended.time <= 0;
        if (is_silent && !has_cause)
            first.how = ENDED_UNKNOWN;
        else if (!is_silent && rank->ended.how != ENDED_FINALIZE &&
                 (!has_cause || rank->ended.time < first.time))
            first =
                (struct ending){rank->ended.how, rank->ended.code, rank->rank, rank->ended.time};
    }
    return first;
}

json_t *live_dump(const struct live_job *job, struct live_selection selection)
{
    struct profile profile = {.is_condensed = selection.may_condense &&
                                              job->facts.ranks > rank_values_limit(job->ranks),
                              .lookups = selection.lookups};
    struct job_time time = time_of(job);
    for (int i = 0; i < job->count; i++)
        add_rank(&profile, job->ranks[i], time, selection);
    profile.keeps_zeros = selection.is_last ? profile.keeps_zeros : selection.keeps_zeros;
    struct ending ending = ending_of(job);
    bool is_whole =
        selection.is_last && ending.how == ENDED_FINALIZE && job->count == job->facts.ranks;
    json_t *dump = dump_from_profile(
        &profile, is_whole ? NULL : describe_snapshot(&profile, job, selection.is_last));
    if (selection.is_last || job->state == JOB_DEAD)
        ending_set(json_object_get(dump, "job"), ending);
    profile_clear(&profile);
    drop_remarks_on_unseen(dump, job);
    return dump;
}
