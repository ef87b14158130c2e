#include "common/memory.h"
#include "modules/calls/outside/report.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"
#include "views/report/waiting.h"

enum {
    PLACES_OF_MPI = 3
};

static const double least_share_if_bound = 0.2;

/* Those that are nearer to the busiest rank than to the mean one. */
struct overloaded {
    struct rangeset ranks;
    int count; /* a condensed dump may list fewer */
};

static struct overloaded find_overloaded(const struct dump *dump, struct spread busy)
{
    struct overloaded found = {0};
    double least = (busy.mean + busy.most) / 2, *by_rank = waiting_busy_by_rank(dump);
    for (int rank = 0; by_rank && rank < dump->ranks; rank++)
        memory_check(!(by_rank[rank] >= least) || rangeset_add(&found.ranks, rank, rank));
    found.count = rangeset_size(&found.ranks);
    const json_t *distribution = by_rank ? NULL
                                         : json_object_get(json_object_get(dump->root, "condensed"),
                                                           "busy_seconds"),
                 *bucket;
    size_t index;
    json_array_foreach(json_object_get(distribution, "distribution"), index, bucket) {
        if (json_number_at(bucket, "max") < least)
            continue;
        struct rangeset ranks = dump_ranks_at(dump, bucket, "ranks");
        memory_check(rangeset_add_all(&found.ranks, &ranks));
        rangeset_clear(&ranks);
        found.count = (int)MIN(found.count + json_number_at(bucket, "count"), dump->ranks);
    }
    free(by_rank);
    return found;
}

static void add_hosts(const struct dump *dump, const struct rangeset *late, json_t *finding)
{
    const char *host = dump_host_of(dump, rangeset_next(late, -1));
    for (int rank = -1; host && (rank = rangeset_next(late, rank)) >= 0;)
        host = dump_host_of(dump, rank) == host ? host : NULL;
    if (host && dump->map.host_count > 1)
        finding_add_evidence(
            finding,
            phrase("%s on %s.", rangeset_size(late) == 1 ? "It ran" : "They all ran", host));
}

/* Older dumps have no call sites. */
static void add_functions(const struct dump *dump, int most, json_t *finding)
{
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    for (int i = 0; i < MIN(count, most); i++)
        finding_add_evidence(finding, phrase("%s took %s over all ranks.", uses[i].name,
                                             human_seconds(uses[i].seconds).text));
    free(uses);
}

static void add_where_others_wait(const struct dump *dump, json_t *finding)
{
    const json_t *site = time_split_latest_site(dump);
    site = site ? site : json_array_get(json_object_get(dump->root, "call_sites"), 0);
    if (json_object_get(dump->root, "snapshot"))
        finding_add_evidence(finding, phrase("The calls that were under way count as waiting."));
    if (waiting_in_finalize(dump) > 0)
        finding_add_evidence(finding,
                             phrase("Ranks waited up to %s in MPI_Finalize, for the last to come.",
                                    human_seconds(waiting_in_finalize(dump)).text));
    if (!dump_is_complete(dump) ||
        figure_named(dump, "mpi_time") + figure_named(dump, "polling_time") <=
            waiting_in_finalize(dump))
        return;
    if (site)
        finding_add_site(finding, site);
    else
        add_functions(dump, 1, finding);
}

static void add_times(const struct dump *dump, struct spread busy, json_t *finding)
{
    double wall = json_number_at(dump->job, "wall_seconds");
    finding_add_evidence(
        finding,
        phrase("Rank %d was busy for %s of the %s, the mean rank for %s, and rank %d for %s.",
               busy.most_rank, human_share(busy.most, wall).text,
               figure_named(dump, "time_paused") > 0 ? "time that it counted" : "job",
               human_share(busy.mean, wall).text, busy.least_rank,
               human_share(MAX(busy.least, 0), wall).text));
}

void find_load_imbalance(const struct dump *dump, json_t *digest)
{
    double seconds = time_split_of(dump).imbalance;
    if (!stakes_would_weigh(digest, LOST_IN_WAITING, seconds))
        return;
    struct spread busy = waiting_busy_spread(dump);
    struct overloaded found = find_overloaded(dump, busy);
    bool are_listed = found.count <= rangeset_size(&found.ranks);
    json_t *finding = digest_add_finding(
        digest, "load-imbalance",
        are_listed ? phrase("The other ranks wait for %s", words_for_ranks(&found.ranks).text)
                   : phrase("The other ranks wait for %d ranks", found.count),
        phrase("Move work from rank %d to rank %d. If they have the same work, profile rank %d "
               "outside MPI, and check its core's binding and load, and its host.",
               busy.most_rank, busy.least_rank, busy.most_rank));
    add_times(dump, busy, finding);
    if (are_listed)
        add_hosts(dump, &found.ranks, finding);
    else
        finding_add_evidence(finding,
                             phrase("Among them: %s.", words_for_ranks(&found.ranks).text));
    add_where_others_wait(dump, finding);
    finding_set_ranks(finding, &found.ranks);
    stakes_claim(digest, finding, LOST_IN_WAITING, seconds);
    rangeset_clear(&found.ranks);
}

void find_mpi_bound(const struct dump *dump, json_t *digest)
{
    struct time_split split = time_split_of(dump);
    double seconds =
        stakes_unexplained(digest, LOST_IN_WAITING) + stakes_unexplained(digest, LOST_IN_TRANSFER);
    if (seconds <= least_share_if_bound * split.seconds ||
        !stake_has_weight(seconds, split.seconds))
        return;
    json_t *finding = digest_add_finding(
        digest, "mpi-bound",
        phrase("%s of the job goes to MPI for no other known cause",
               human_share(seconds, split.seconds).text),
        phrase("Call those less often or with less data, or work while they are under way. "
               "Fewer ranks would each have more to compute."));
    const json_t *sites = json_object_get(dump->root, "call_sites"), *site;
    for (size_t i = 0; i < PLACES_OF_MPI && (site = json_array_get(sites, i)); i++)
        if (i == 0 || json_number_at(site, "seconds") > seconds * dump->ranks / 20)
            finding_add_site(finding, site);
    if (json_array_size(sites) == 0)
        add_functions(dump, PLACES_OF_MPI, finding);
    struct rangeset ranks = dump_seen_ranks(dump);
    finding_set_ranks(finding, &ranks);
    rangeset_clear(&ranks);
    stakes_set(digest, finding, (struct stake){seconds, seconds});
}
