#include "modules/collectives/outside/findings.h"

#include "modules/collectives/rules.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"

enum collective site_tunable_collective(const json_t *site)
{
    const char *function = json_string_at(site, "function");
    if (json_number_at(site, "communicator_size") < 2 || !text_begins_with(function, "MPI_"))
        return COLLECTIVES;
    for (enum collective collective = 0; collective < COLLECTIVES; collective++)
        if (collective_has_own(collective) &&
            strcmp(function + strlen("MPI_"), collective_names[collective].function) == 0)
            return collective;
    return COLLECTIVES;
}

bool collective_ran_as_host(const struct dump *dump, enum collective collective)
{
    char counter[64];
    text_append(&TEXT_IN(counter), "coll_%s_host", collective_names[collective].name);
    return figure_named(dump, counter) > 0;
}

/* The time of a site's calls that no late rank explains, unless pvarium has chosen for them. */
static double tunable_seconds(const struct dump *dump, const json_t *site)
{
    enum collective collective = site_tunable_collective(site);
    if (collective == COLLECTIVES)
        return 0;
    double blocks =
        json_number_at(site, "calls") *
        (collective == COLLECTIVE_ALLTOALL ? json_number_at(site, "communicator_size") : 1);
    if (collective_exchanges(collective) &&
        json_number_at(site, "bytes") > blocks * LARGEST_EXCHANGED_BLOCK)
        return 0;
    return collective_ran_as_host(dump, collective)
               ? MAX(json_number_at(site, "seconds") - site_lateness(site), 0)
               : 0;
}

void find_untuned_collectives(const struct dump *dump, json_t *digest)
{
    const json_t *costliest = NULL, *site;
    double seconds = 0, most = 0;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site) {
        double own = tunable_seconds(dump, site);
        seconds += own / dump->ranks;
        costliest = own > most ? site : costliest;
        most = MAX(most, own);
    }
    double unexplained =
        stakes_unexplained(digest, LOST_IN_WAITING) + stakes_unexplained(digest, LOST_IN_TRANSFER);
    seconds = MIN(seconds, unexplained);
    struct time_split split = time_split_of(dump);
    if (!costliest || !stake_has_weight(seconds, split.seconds))
        return;
    json_t *finding = digest_add_finding(
        digest, "collective-transfer",
        phrase("Collectives take %s of the job, with no rank to wait for",
               human_share(seconds, split.seconds).text),
        phrase("Run pvarium bench --like DUMP -o job.rules on the same ranks. It times other "
               "algorithms "
               "for these calls and predicts the gain. " RULES_CVAR "=job.rules applies them."));
    finding_add_site(finding, costliest);
    struct rangeset ranks = dump_ranks_at(dump, costliest, "ranks");
    finding_set_ranks(finding, &ranks);
    rangeset_clear(&ranks);
    stakes_set(digest, finding, (struct stake){seconds, seconds});
}
