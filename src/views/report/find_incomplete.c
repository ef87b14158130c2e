#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "views/report/endings.h"
#include "views/report/findings.h"
#include "views/report/stakes.h"

#include <limits.h>

enum {
    MOST_CALLS_WITH_PEERS = 16,
    MOST_FUNCTIONS = 64,
    NO_PEER = -1,
    ANY_PEER = -2,
    OUTSIDE_PEER = -3
};

struct call {
    int rank, peer;
    const char *function;
    double seconds;
};

static int read_peer(const json_t *peer)
{
    if (json_is_string(peer))
        return strcmp(json_string_value(peer), "any") == 0 ? ANY_PEER : OUTSIDE_PEER;
    return json_is_number(peer) && json_number_value(peer) < INT_MAX ? (int)json_number_value(peer)
                                                                     : NO_PEER;
}

static struct human name_peer(int peer)
{
    struct human human = {""};
    if (peer >= 0)
        snprintf(human.text, sizeof human.text, " with rank %d", peer);
    else if (peer != NO_PEER)
        snprintf(human.text, sizeof human.text, " with %s",
                 peer == ANY_PEER ? "any rank" : "another job");
    return human;
}

static int order_kinds(const struct call *a, const struct call *b)
{
    int order = strcmp(a->function, b->function);
    return order ? order : (a->peer > b->peer) - (a->peer < b->peer);
}

static int order_calls(const void *a, const void *b)
{
    int order = order_kinds(a, b);
    return order ? order : ((const struct call *)a)->rank - ((const struct call *)b)->rank;
}

static size_t sort_and_count_kinds(struct call *calls, size_t count)
{
    qsort(calls, count, sizeof *calls, order_calls);
    size_t kinds = 0;
    for (size_t i = 0; i < count; i++)
        kinds += i == 0 || order_kinds(&calls[i - 1], &calls[i]) != 0;
    return kinds;
}

/* Alike ones are together, and in a large job alike whatever their peers. For the caller to free.
 */
static struct call *group_calls(const json_t *listed)
{
    size_t count = json_array_size(listed), index;
    struct call *calls = memory_array(count, sizeof *calls);
    const json_t *call;
    json_array_foreach(listed, index, call)
        calls[index] = (struct call){
            (int)json_number_at(call, "rank"), read_peer(json_object_get(call, "peer")),
            json_string_at(call, "function"), json_number_at(call, "seconds")};
    if (sort_and_count_kinds(calls, count) > MOST_CALLS_WITH_PEERS) {
        for (size_t i = 0; i < count; i++)
            calls[i].peer = NO_PEER;
        qsort(calls, count, sizeof *calls, order_calls);
    }
    return calls;
}

/* Takes the ranks that were in a call out of `outside`. */
static void add_calls(const json_t *listed, struct rangeset *outside, json_t *finding)
{
    size_t count = json_array_size(listed);
    struct call *calls = group_calls(listed);
    struct rangeset inside = {0};
    for (size_t first = 0, end = 0, lines = 0; first < count; first = end) {
        struct rangeset ranks = {0};
        double longest = 0;
        for (; end < count && order_kinds(&calls[first], &calls[end]) == 0; end++) {
            memory_check(rangeset_add(&ranks, calls[end].rank, calls[end].rank));
            longest = calls[end].seconds > longest ? calls[end].seconds : longest;
        }
        if (lines++ < MOST_FUNCTIONS)
            finding_add_evidence(
                finding, phrase("In %s%s for %s%s: %s.", calls[first].function,
                                name_peer(calls[first].peer).text, end - first > 1 ? "up to " : "",
                                human_seconds(longest).text, words_for_ranks(&ranks).text));
        else if (end == count)
            finding_add_evidence(
                finding, phrase("Others were in %zu more functions.", lines - MOST_FUNCTIONS));
        memory_check(rangeset_add_all(&inside, &ranks));
        rangeset_clear(&ranks);
    }
    memory_check(rangeset_remove_all(outside, &inside));
    rangeset_clear(&inside);
    free(calls);
}

static void describe_snapshot(const struct dump *dump, const json_t *snapshot, json_t *digest)
{
    bool is_dead = strcmp(json_string_at(snapshot, "state"), "dead") == 0;
    char ending[256];
    ending_describe(dump->job, &TEXT_IN(ending));
    json_t *finding = digest_add_finding(
        digest, "incomplete",
        phrase("The job is incomplete: it %s", is_dead ? ending : "was still running"),
        phrase("If it hung, follow the peers from a waiting rank to one that was outside MPI or in "
               "another call: that one is the likely cause. %s",
               is_dead ? "If it crashed, read the launcher's output for the first rank to fail."
                       : "pvarium top shows whether the ranks move on."));
    struct rangeset outside = dump_seen_ranks(dump), unseen = {0};
    const struct rangeset all = RANGESET_BELOW(dump->ranks);
    memory_check(rangeset_add_difference(&unseen, &all, &outside));
    add_calls(json_object_get(snapshot, "calls"), &outside, finding);
    if (outside.count > 0)
        finding_add_evidence(finding,
                             phrase("In no counted call: %s.", words_for_ranks(&outside).text));
    if (unseen.count > 0)
        finding_add_evidence(
            finding, phrase("Not in sight of the snapshot: %s.", words_for_ranks(&unseen).text));
    if (is_dead)
        finding_add_evidence(finding, phrase("That is where each rank was when it ended."));
    stakes_set(digest, finding,
               (struct stake){.seconds = is_dead ? json_number_at(dump->job, "wall_seconds") : 0});
    rangeset_clear(&outside);
    rangeset_clear(&unseen);
}

/* In an older dump, by a pvar that differs on all ranks, or else one that every release has.
 * Returns their number, which a condensed dump may not list in full. */
static double find_silent_ranks(const struct dump *dump, struct rangeset *silent)
{
    *silent = dump_ranks_at(dump, dump->job, "missing_ranks");
    if (silent->count > 0)
        return rangeset_size(silent);
    size_t index;
    const json_t *item;
    json_array_foreach(json_object_get(dump->root, "unreadable"), index, item) {
        if (strcmp(json_string_at(item, "name"), "time_since_init") == 0) {
            *silent = dump_ranks_at(dump, item, "ranks");
            return json_number_at(item, "count");
        }
    }
    json_array_foreach(json_object_get(dump_own_pvar(dump, "dims_calls"), "per_rank"), index, item)
        memory_check(!json_is_null(item) || rangeset_add(silent, (int)index, (int)index));
    return rangeset_size(silent);
}

static void describe_silent_ranks(const struct dump *dump, json_t *digest)
{
    json_t *finding = digest_add_finding(
        digest, "missing-ranks", phrase("The job is incomplete: some ranks did not report"),
        phrase("Read the job's standard error, where they or the launcher say "
               "why. All sums lack their share."));
    struct rangeset silent = {0};
    double count = find_silent_ranks(dump, &silent);
    finding_add_evidence(finding, silent.count > 0
                                      ? phrase("No values from %s.", words_for_ranks(&silent).text)
                                      : phrase("The dump says so, but not which ones."));
    if (count > rangeset_size(&silent))
        finding_add_evidence(finding,
                             phrase("With those that are not listed, they are %.0f.", count));
    finding_set_ranks(finding, &silent);
    stakes_set(digest, finding,
               (struct stake){.seconds = json_number_at(dump->job, "wall_seconds")});
    rangeset_clear(&silent);
}

void find_incomplete_job(const struct dump *dump, json_t *digest)
{
    const json_t *snapshot = json_object_get(dump->root, "snapshot");
    if (dump_is_complete(dump))
        return;
    if (snapshot && strcmp(json_string_at(dump->job, "ended"), "finalize") != 0)
        describe_snapshot(dump, snapshot, digest);
    else
        describe_silent_ranks(dump, digest);
}
