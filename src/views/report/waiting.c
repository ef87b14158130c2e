#include "views/report/waiting.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"

#include <limits.h>
#include <math.h>
#include <sys/param.h>

static void add_files(const struct dump *dump, struct rank_time *times)
{
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    ARRAY_FOR_EACH(use, uses, count)
        for (int rank = 0; function_is_about_files(use->name) && rank < dump->ranks; rank++)
            times[rank].in_files += MAX(dump_pvar_on_rank(use->timer, rank), 0);
    free(uses);
}

static void note_who_counts(const struct dump *dump, struct rank_time *times)
{
    const json_t *cvar = dump_cvar(dump, TRAFFIC_CVAR), *group;
    for (int rank = 0; rank < dump->ranks; rank++)
        times[rank].is_counting = !json_is_false(json_object_get(cvar, "value"));
    size_t index;
    json_array_foreach(json_object_get(cvar, "differs"), index, group) {
        struct rangeset ranks = dump_ranks_at(dump, group, "ranks");
        for (int rank = -1; index < 2 && (rank = rangeset_next(&ranks, rank)) >= 0;)
            times[rank].is_counting = !json_is_false(json_object_get(group, "value"));
        rangeset_clear(&ranks);
    }
}

static void add_calls_under_way(const struct dump *dump, const json_t *snapshot,
                                struct rank_time *times)
{
    const json_t **longest = memory_array((size_t)dump->ranks, sizeof(json_t *)), *call;
    size_t index;
    json_array_foreach(json_object_get(snapshot, "calls"), index, call) {
        const json_t **of_rank = &longest[(int)json_number_at(call, "rank")];
        if (json_number_at(call, "seconds") > json_number_at(*of_rank, "seconds"))
            *of_rank = call;
    }
    const json_t *not_added = dump_own_pvar(dump, "time_under_way");
    for (int rank = 0; rank < dump->ranks; rank++)
        rank_time_extend(&times[rank], json_number_at(dump->job, "wall_seconds"),
                         json_string_at(longest[rank], "function"),
                         json_number_at(longest[rank], "seconds"),
                         not_added ? MAX(dump_pvar_on_rank(not_added, rank), 0) : INFINITY);
    free(longest);
}

/* Older dumps lack some of these pvars. */
struct rank_time *waiting_by_rank(const struct dump *dump, struct job_time *job)
{
    const json_t *total = dump_own_pvar(dump, "mpi_time");
    const json_t *elapsed = dump_own_pvar(dump, "time_since_init");
    const json_t *paused = dump_own_pvar(dump, "time_paused"),
                 *polling = dump_own_pvar(dump, "polling_time");
    if (!json_object_get(total, "per_rank"))
        return NULL;
    *job = (struct job_time){.elapsed = json_number_at(dump->job, "wall_seconds")};
    struct rank_time *times = memory_array((size_t)dump->ranks, sizeof *times);
    note_who_counts(dump, times);
    for (int rank = 0; rank < dump->ranks; rank++) {
        struct rank_time *time = &times[rank];
        time->in_mpi = dump_pvar_on_rank(total, rank);
        time->polling = MAX(dump_pvar_on_rank(polling, rank), 0);
        time->elapsed = elapsed ? MAX(dump_pvar_on_rank(elapsed, rank), 0) : job->elapsed;
        time->paused = paused              ? MAX(dump_pvar_on_rank(paused, rank), 0)
                       : time->is_counting ? 0
                                           : time->elapsed;
    }
    add_files(dump, times);
    if (json_object_get(dump->root, "snapshot"))
        add_calls_under_way(dump, json_object_get(dump->root, "snapshot"), times);
    for (int rank = 0; rank < dump->ranks; rank++)
        if (times[rank].in_mpi >= 0)
            job_time_join(job, job_time_of(times[rank]));
    return times;
}

double *waiting_busy_by_rank(const struct dump *dump)
{
    struct job_time job;
    struct rank_time *times = waiting_by_rank(dump, &job);
    double *busy = times ? memory_array((size_t)dump->ranks, sizeof *busy) : NULL;
    for (int rank = 0; busy && rank < dump->ranks; rank++)
        busy[rank] = job.elapsed - rank_time_waiting(times[rank], job);
    free(times);
    return busy;
}

/* A bucket is narrow, so its middle stands for its ranks. */
static struct spread spread_of_distribution(const json_t *busy)
{
    const json_t *least = json_object_get(busy, "least"), *most = json_object_get(busy, "most"),
                 *bucket;
    double sum = 0, count = 0;
    size_t index;
    json_array_foreach(json_object_get(busy, "distribution"), index, bucket) {
        sum += json_number_at(bucket, "count") *
               (json_number_at(bucket, "min") + json_number_at(bucket, "max")) / 2;
        count += json_number_at(bucket, "count");
    }
    return (struct spread){json_number_at(least, "value"), count > 0 ? sum / count : 0,
                           json_number_at(most, "value"),  dump_first_rank(least),
                           dump_first_rank(most),          (int)MIN(count, INT_MAX)};
}

struct spread waiting_busy_spread(const struct dump *dump)
{
    double *busy = waiting_busy_by_rank(dump), sum = 0;
    if (!busy)
        return spread_of_distribution(
            json_object_get(json_object_get(dump->root, "condensed"), "busy_seconds"));
    struct spread spread = {0};
    for (int rank = 0; rank < dump->ranks; rank++) {
        if (!isfinite(busy[rank]))
            continue;
        if (spread.count == 0 || busy[rank] < spread.least)
            spread.least = busy[spread.least_rank = rank];
        if (spread.count == 0 || busy[rank] > spread.most)
            spread.most = busy[spread.most_rank = rank];
        sum += busy[rank];
        spread.mean = sum / ++spread.count;
    }
    free(busy);
    return spread;
}

double waiting_in_finalize(const struct dump *dump)
{
    const json_t *elapsed = dump_own_pvar(dump, "time_since_init");
    double last = dump_pvar_figure(elapsed, "max"),
           longest = last - dump_pvar_figure(elapsed, "min");
    return !json_object_get(dump->root, "snapshot") && longest > MAX(0.01 * last, 0.001) ? longest
                                                                                         : 0;
}
