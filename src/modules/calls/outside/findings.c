#include "common/array.h"
#include "common/memory.h"
#include "modules/calls/outside/report.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/waiting.h"

#include <sys/param.h>

/* A straggler never waits, so it has far less time in MPI than the others. */
static const double straggler_most_of_median = 0.5, straggler_least_gap_of_wall = 0.2,
                    straggler_least_gap_seconds = 0.05;

/* The upper one, so that one of two ranks can be late. Negative if fewer than two are known. */
static double median_of_known(const double *seconds, int ranks)
{
    double *known = memory_array((size_t)ranks, sizeof *known);
    size_t count = 0;
    for (int rank = 0; rank < ranks; rank++)
        if (seconds[rank] >= 0)
            known[count++] = seconds[rank];
    qsort(known, count, sizeof *known, array_order_doubles);
    double median = count > 1 ? known[count / 2] : -1;
    free(known);
    return median;
}

static void add_hosts(const struct dump *dump, const struct rangeset *late, json_t *finding)
{
    const char *host = dump_host_of(dump, late->ranges[0].first);
    for (int rank = -1; host && (rank = rangeset_next(late, rank)) >= 0;)
        host = dump_host_of(dump, rank) == host ? host : NULL;
    if (host && dump->map.host_count > 1)
        finding_add_evidence(
            finding,
            phrase("%s on %s.", rangeset_size(late) == 1 ? "It ran" : "They all ran", host));
}

static void add_longest_function(const struct dump *dump, json_t *finding)
{
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    if (count > 0 && dump_is_complete(dump) && uses->seconds > waiting_in_finalize(dump))
        finding_add_evidence(
            finding, phrase("The function with the most time is %s, with %s over all ranks.",
                            uses->name, human_seconds(uses->seconds).text));
    free(uses);
}

struct stragglers {
    struct rangeset ranks;
    int count; /* a condensed dump may list fewer */
    int latest;
    double latest_seconds, median, wall;
};

static bool is_late(const struct stragglers *found, double seconds)
{
    double gap = found->median - seconds;
    return seconds >= 0 && seconds < straggler_most_of_median * found->median &&
           gap >= straggler_least_gap_of_wall * found->wall && gap >= straggler_least_gap_seconds;
}

static void search_ranks(const struct dump *dump, struct stragglers *found)
{
    struct job_time job;
    struct rank_time *times = waiting_by_rank(dump, &job);
    if (!times)
        return;
    double *seconds = memory_array((size_t)dump->ranks, sizeof *seconds);
    for (int rank = 0; rank < dump->ranks; rank++)
        seconds[rank] = rank_time_waiting(times[rank], job);
    free(times);
    found->median = median_of_known(seconds, dump->ranks);
    for (int rank = 0; found->median > 0 && rank < dump->ranks; rank++) {
        if (!is_late(found, seconds[rank]))
            continue;
        memory_check(rangeset_add(&found->ranks, rank, rank));
        if (found->count++ == 0 || seconds[rank] < found->latest_seconds) {
            found->latest = rank;
            found->latest_seconds = seconds[rank];
        }
    }
    free(seconds);
}

/* A rank waits for all of the job in which it is not busy. */
static double waiting_at(const struct stragglers *found, const json_t *busy, const char *key)
{
    return MAX(found->wall - json_number_at(busy, key), 0);
}

/* Each bucket is taken at the end that speaks against a finding. */
static void search_distribution(const struct dump *dump, const json_t *busy,
                                struct stragglers *found)
{
    const json_t *buckets = json_object_get(busy, "distribution"), *bucket;
    double total = 0, below = 0;
    size_t index;
    json_array_foreach(buckets, index, bucket)
        total += json_number_at(bucket, "count");
    json_array_foreach(buckets, index, bucket) {
        if (below < total / 2)
            found->median = waiting_at(found, bucket, "max");
        below += json_number_at(bucket, "count");
        if (!is_late(found, waiting_at(found, bucket, "min")))
            continue;
        struct rangeset ranks = dump_ranks_at(dump, bucket, "ranks");
        memory_check(rangeset_add_all(&found->ranks, &ranks));
        rangeset_clear(&ranks);
        found->count = (int)MIN(found->count + json_number_at(bucket, "count"), dump->ranks);
    }
    found->latest = dump_first_rank(json_object_get(busy, "most"));
    found->latest_seconds = waiting_at(found, json_object_get(busy, "most"), "value");
}

static void add_times(const struct dump *dump, const struct stragglers *found, json_t *finding)
{
    if (figure_named(dump, "time_paused") > 0)
        finding_add_evidence(
            finding, phrase("Counting was paused. Rank %d waited for %s of the time that it "
                            "counted, and the median rank for %s.",
                            found->latest, human_share(found->latest_seconds, found->wall).text,
                            human_share(found->median, found->wall).text));
    else
        finding_add_evidence(
            finding, phrase("Rank %d waited for %s, and the median rank for %s of the job's %s.",
                            found->latest, human_seconds(found->latest_seconds).text,
                            human_seconds(found->median).text, human_seconds(found->wall).text));
    if (json_object_get(dump->root, "snapshot"))
        finding_add_evidence(finding, phrase("That includes the calls that were under way."));
    if (waiting_in_finalize(dump) > 0)
        finding_add_evidence(finding, phrase("That includes up to %s in MPI_Finalize, for the last "
                                             "rank to come.",
                                             human_seconds(waiting_in_finalize(dump)).text));
}

static void describe(const struct dump *dump, const struct stragglers *found, json_t *digest)
{
    int unlisted = found->count - rangeset_size(&found->ranks);
    json_t *finding = digest_add_finding(
        digest, "load-imbalance",
        unlisted > 0 ? phrase("The other ranks wait for %d ranks", found->count)
                     : phrase("The other ranks wait for %s", words_for_ranks(&found->ranks).text),
        phrase("Profile rank %d outside MPI. If it has more work or does the job's output, "
               "share that out. If not, check its core's binding and load, and its host.",
               found->latest));
    add_times(dump, found, finding);
    if (unlisted > 0)
        finding_add_evidence(finding,
                             phrase("Among them: %s.", words_for_ranks(&found->ranks).text));
    else
        add_hosts(dump, &found->ranks, finding);
    add_longest_function(dump, finding);
}

void find_stragglers(const struct dump *dump, json_t *digest)
{
    const json_t *busy = json_object_get(json_object_get(dump->root, "condensed"), "busy_seconds");
    struct stragglers found = {.wall = json_number_at(dump->job, "wall_seconds")};
    if (busy)
        search_distribution(dump, busy, &found);
    else
        search_ranks(dump, &found);
    if (found.ranks.count > 0)
        describe(dump, &found, digest);
    rangeset_clear(&found.ranks);
}
