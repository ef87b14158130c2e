#include "report/figures.h"
#include "report/findings.h"
#include "report/waiting.h"
#include "util/array.h"
#include "util/memory.h"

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
    if (count > 0 && dump_is_complete(dump))
        finding_add_evidence(
            finding, phrase("The function with the most time is %s, with %s over all ranks.",
                            uses->name, human_seconds(uses->seconds).text));
    free(uses);
}

void find_stragglers(const struct dump *dump, json_t *digest)
{
    double *seconds = waiting_by_rank(dump, WAITING_FOR_RANKS);
    if (!seconds)
        return;
    double median = median_of_known(seconds, dump->ranks);
    double wall = waiting_job_seconds(dump);
    struct rangeset late = {0};
    int latest = -1;
    for (int rank = 0; median > 0 && rank < dump->ranks; rank++) {
        double gap = median - seconds[rank];
        if (seconds[rank] < 0 || seconds[rank] >= straggler_most_of_median * median ||
            gap < straggler_least_gap_of_wall * wall || gap < straggler_least_gap_seconds)
            continue;
        memory_check(rangeset_add(&late, rank, rank));
        latest = latest < 0 || seconds[rank] < seconds[latest] ? rank : latest;
    }
    if (latest >= 0) {
        json_t *finding = digest_add_finding(
            digest, phrase("The other ranks wait for %s", words_for_ranks(&late).text),
            phrase("Profile rank %d outside MPI. If it has more work or does the job's output, "
                   "share that out. If not, check its core's binding and load, and its host.",
                   latest));
        finding_add_evidence(
            finding,
            phrase("Rank %d was in MPI for %s, and the median rank for %s of the job's %s.", latest,
                   human_seconds(seconds[latest]).text, human_seconds(median).text,
                   human_seconds(wall).text));
        add_hosts(dump, &late, finding);
        add_longest_function(dump, finding);
    }
    rangeset_clear(&late);
    free(seconds);
}
