#include "modules/machine/outside/findings.h"

#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/stakes.h"

enum {
    MOST_EXAMPLES = 2
};

static const double least_share_in_run_queue = 0.15, least_useful_share = 0.25,
                    least_balance = 0.75;

static int count_cpus(const json_t *row)
{
    struct rangeset cpus = {0};
    memory_check(rangeset_add_text(&cpus, json_string_at(row, "cpus")));
    int count = rangeset_size(&cpus);
    rangeset_clear(&cpus);
    return count;
}

static bool lacks_cpus(const json_t *row)
{
    return json_number_at(row, "ranks_on_cpus") > count_cpus(row);
}

/* Its ranks are bound to the hardware threads of one core, though there are cores for all. */
static bool is_bound_badly(const struct dump *dump, const json_t *row)
{
    if (json_number_at(row, "ranks_on_cores") <= json_number_at(row, "cores") || lacks_cpus(row))
        return false;
    double on_host = 0;
    size_t index;
    const json_t *other;
    json_array_foreach(json_object_get(dump->root, "cpus"), index, other)
        if (json_equal(json_object_get(other, "host"), json_object_get(row, "host")))
            on_host += json_number_at(other, "rank_count");
    return on_host <= json_number_at(row, "host_cores");
}

/* While a rank lacks a CPU, it loses that time and another waits for it. Ranks that sleep outside
 * MPI need no CPU there, though the others spin for one. Imbalance would remain with a core for
 * each. */
static struct stake estimate(const struct dump *dump, double share_in_queue)
{
    struct time_split split = time_split_of(dump);
    double elapsed = json_number_at(dump->job, "rank_seconds"),
           runnable = figure_named(dump, "cpu_time") + figure_named(dump, "run_queue_time"),
           asleep = elapsed > 0 ? MAX(1 - runnable / elapsed, 0) : 1,
           weight = MAX(1 - asleep / MAX(split.efficiency.parallel, least_useful_share), 0),
           lost = MIN(split.seconds - split.useful - split.imbalance,
                      2 * share_in_queue * split.seconds);
    /* Of the transfer, only the time without a CPU would go. */
    double remaining = split.has_waiting ? (1 - share_in_queue) * split.transfer : 0,
           gain = MIN(lost, MAX(split.seconds - split.useful - split.imbalance - remaining, 0));
    struct stake stake = {weight * (gain + share_in_queue * split.useful), weight * lost};
    /* Then it is the idle ranks that take the cores, by spinning. */
    if (split.efficiency.load_balance < least_balance &&
        stake_has_weight(split.imbalance, split.seconds))
        stake.seconds = MIN(stake.seconds, split.imbalance);
    return share_in_queue >= least_share_in_run_queue &&
                   stake_has_weight(stake.seconds, split.seconds)
               ? stake
               : (struct stake){0};
}

/* Returns a line for each of the first few, and adds the ranks of all. */
static json_t *list_crowds(const struct dump *dump, bool has_queued, size_t most,
                           struct rangeset *ranks)
{
    json_t *lines = json_array();
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(dump->root, "cpus"), index, row) {
        bool lacks = lacks_cpus(row);
        if (lacks ? !has_queued : !is_bound_badly(dump, row))
            continue;
        struct rangeset own = dump_ranks_at(dump, row, "ranks");
        memory_check(rangeset_add_all(ranks, &own));
        int count = lacks ? count_cpus(row) : (int)MIN(json_number_at(row, "cores"), 1e9);
        if (json_array_size(lines) < most)
            json_array_append_new(
                lines, phrase("On %.100s, %.0f ranks share %d %s%s: %s may run on CPU%s %.100s.",
                              json_string_at(row, "host"),
                              json_number_at(row, lacks ? "ranks_on_cpus" : "ranks_on_cores"),
                              count, lacks ? "CPU" : "core", text_plural((size_t)count),
                              words_for_ranks(&own).text, text_plural((size_t)count_cpus(row)),
                              json_string_at(row, "cpus")));
        rangeset_clear(&own);
    }
    return lines;
}

void find_shared_cores(const struct dump *dump, json_t *digest)
{
    const json_t *queued = dump_own_pvar(dump, "run_queue_time");
    double wall = json_number_at(dump->job, "wall_seconds"),
           longest = MIN(dump_pvar_figure(queued, "max"), wall);
    struct stake stake = estimate(dump, wall > 0 ? longest / wall : 0);
    struct rangeset ranks = {0};
    json_t *crowds =
        list_crowds(dump, stake.seconds > 0, digest_most_rows(digest, MOST_EXAMPLES), &ranks);
    int worst = dump_pvar_spread(queued, dump->ranks).most_rank;
    json_t *finding =
        ranks.count > 0
            ? digest_add_finding(
                  digest, "shared-cores", phrase("Ranks share cores"),
                  phrase(
                      "Give each rank a core of its own: start fewer on a host, and bind them with "
                      "--bind-to core. Check what taskset, the scheduler or a container allows."))
        : stake.seconds > 0
            ? digest_add_finding(
                  digest, "shared-cores", phrase("Ranks share their cores with other work"),
                  phrase("Look for other processes on the host, and for more threads than cores, "
                         "as with "
                         "OMP_NUM_THREADS unset. Bind each rank to cores of its own."))
            : NULL;
    json_array_extend(json_object_get(finding, "evidence"), crowds);
    if (stake.seconds > 0) {
        finding_add_evidence(
            finding, phrase("Rank %d was ready to run but had no CPU for %s of the job's %s.",
                            worst, human_seconds(longest).text, human_seconds(wall).text));
        memory_check(ranks.count > 0 || worst < 0 || rangeset_add(&ranks, worst, worst));
    }
    if (finding) {
        finding_set_ranks(finding, &ranks);
        stakes_set(digest, finding, stake);
    }
    json_decref(crowds);
    rangeset_clear(&ranks);
}
