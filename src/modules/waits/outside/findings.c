#include "modules/waits/outside/findings.h"

#include "profile/dump/json_values.h"
#include "record/transfer.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"

#include <sys/param.h>

static const json_t *spread_of(const json_t *site)
{
    return json_object_get(json_object_get(site, "spread"), "seconds");
}

/* A wait or a test does not tell what its requests were for, but the job's sums do. */
static bool is_for_collectives(const struct dump *dump, const json_t *site)
{
    double seconds = 0;
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(dump->root, "collective_waits"), index, row)
        if (call_kind_of(json_string_at(row, "function")) != CALL_COLLECTIVE)
            seconds += json_number_at(row, "seconds");
    return !json_object_get(site, "communicator") && seconds > site_lateness(site) / 2;
}

/* Where all ranks wait alike, no one of them is late. */
static bool is_one_sided_wait(const struct dump *dump, const json_t *site)
{
    const char *function = json_string_at(site, "function");
    return (call_kind_of(function) == CALL_WITH_PEER || call_kind_of(function) == CALL_POLLS) &&
           (json_number_at(site, "rank_count") < dump->ranks - (dump->ranks > 2) ||
            json_number_at(spread_of(site), "min") < json_number_at(spread_of(site), "max") / 2);
}

/* On the rank that has spent most time there, or else on the mean rank. */
static double longest_wait_at(const struct dump *dump, const json_t *site)
{
    double seconds = json_number_at(site, "seconds");
    return site_lateness(site) * (spread_of(site) && seconds > 0
                                      ? MIN(json_number_at(spread_of(site), "max") / seconds, 1)
                                      : 1.0 / dump->ranks);
}

static const json_t *longest_wait_of(const struct dump *dump, int rank)
{
    size_t index;
    const json_t *wait;
    json_array_foreach(json_object_get(dump->root, "waits"), index, wait)
        if ((rank < 0 || json_number_at(wait, "rank") == rank) &&
            json_is_number(json_object_get(wait, "for")))
            return wait;
    return NULL;
}

static void add_chain(const json_t *wait, json_t *finding)
{
    int peer = (int)json_number_at(wait, "for"),
        start = json_is_number(json_object_get(wait, "start")) ? (int)json_number_at(wait, "start")
                                                               : peer;
    finding_add_evidence(
        finding, phrase("Rank %.0f waited about %s for rank %d.", json_number_at(wait, "rank"),
                        human_seconds(json_number_at(wait, "seconds")).text, peer));
    if (start != peer)
        finding_add_evidence(
            finding, phrase("That rank waited too, and the chain starts at rank %d.", start));
    finding_set_ranks(finding, &(struct rangeset){&(struct range){start, start}, 1});
}

void find_late_peers(const struct dump *dump, json_t *digest)
{
    const json_t *worst = NULL, *site;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site)
        if (is_one_sided_wait(dump, site) &&
            longest_wait_at(dump, site) > longest_wait_at(dump, worst))
            worst = site;
    double seconds = longest_wait_at(dump, worst);
    if (!stakes_would_weigh(digest, LOST_IN_WAITING, seconds) || is_for_collectives(dump, worst))
        return;
    const char *function = json_string_at(worst, "function");
    json_t *finding =
        strcasestr(function, "send") && !strcasestr(function, "recv")
            ? digest_add_finding(digest, "late-receiver",
                                 phrase("A sender waits for a late receiver"),
                                 phrase("Post the receive earlier with MPI_Irecv, or use MPI_Isend "
                                        "and work on until the buffer is needed."))
            : digest_add_finding(digest, "late-sender",
                                 phrase("A receiver waits for a late sender"),
                                 phrase("Let the sender compute and send that data first, or give "
                                        "the receiver other work between MPI_Irecv and its wait."));
    finding_add_site(finding, worst);
    const json_t *wait = longest_wait_of(
        dump, spread_of(worst) ? (int)json_number_at(spread_of(worst), "max_rank") : -1);
    if (wait)
        add_chain(wait, finding);
    stakes_claim(digest, finding, LOST_IN_WAITING, seconds);
}

void find_serialization(const struct dump *dump, json_t *digest)
{
    struct time_split split = time_split_of(dump);
    double seconds =
        MIN(stakes_unexplained(digest, LOST_IN_WAITING), split.lateness - split.imbalance);
    const json_t *worst = time_split_latest_site(dump);
    if (!worst || !stakes_would_weigh(digest, LOST_IN_WAITING, seconds))
        return;
    json_t *finding = digest_add_finding(
        digest, "serialization", phrase("The ranks take turns to be late"),
        phrase(
            "Even out the work of each step, not only of the whole run. Or synchronize less "
            "often, so that a rank that is ahead can go on. Noise on the hosts looks the same."));
    finding_add_evidence(finding,
                         phrase("Even the busiest rank waited for about %s of the job's %s.",
                                human_seconds(split.lateness - split.imbalance).text,
                                human_seconds(split.seconds).text));
    finding_add_site(finding, worst);
    struct rangeset ranks = dump_ranks_at(dump, worst, "ranks");
    finding_set_ranks(finding, &ranks);
    rangeset_clear(&ranks);
    stakes_claim(digest, finding, LOST_IN_WAITING, seconds);
}
