#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "views/report/findings.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"

#include <stdlib.h>

enum {
    MOST_IN_TITLE = 6,
    MOST_IN_CYCLE = 8,
    MOST_GROUPS = 8
};

static json_t *title_of(const struct deadlock *deadlock, bool has_mismatch)
{
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    text_append(&text, "Deadlock: rank %d waits for", deadlock->first);
    int length = 0;
    for (int rank = deadlock->first; length == 0 || rank != deadlock->first; length++) {
        rank = deadlock->of_rank[rank].waits_for;
        if (length < MOST_IN_TITLE)
            text_append(&text, length == 0 ? " rank %d" : ", which waits for %d", rank);
    }
    if (length > MOST_IN_TITLE)
        text_append(&text, ", and so on in a cycle of %d ranks", length);
    if (has_mismatch)
        text_append(&text, ". They are not in the same collective");
    return phrase_from(&text);
}

/* All but its peer, which differs between ranks that do the same. */
static struct words words_for_call(const json_t *call)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    const json_t *tag = json_object_get(call, "tag");
    text_append(&text, "%s%s", json_is_true_at(call, "polling") ? "a loop of " : "",
                json_string_at(call, "function"));
    if (json_object_get(call, "request"))
        text_append(&text, " for %s", deadlock_operation(call));
    if (json_is_number(tag))
        text_append(&text, " with tag %.0f", json_number_value(tag));
    else if (tag)
        text_append(&text, " with any tag");
    if (json_object_get(call, "communicator"))
        text_append(&text, " on %s", json_string_at(call, "communicator"));
    if (json_object_get(call, "caller"))
        text_append(&text, ", in %s", words_for_place(call).text);
    phrase_mark_if_cut(&text);
    return words;
}

static json_t *describe_rank(const struct deadlock *deadlock, int rank)
{
    const json_t *call = deadlock->of_rank[rank].call;
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    text_append(&text, "Rank %d", rank);
    if (json_object_get(call, "process_id"))
        text_append(&text, " (process %.0f on %.100s)", json_number_at(call, "process_id"),
                    json_string_at(call, "host"));
    text_append(&text, " has waited %s for ", human_seconds(json_number_at(call, "seconds")).text);
    if (json_is_string(json_object_get(call, "peer")))
        text_append(&text, "any rank");
    else
        text_append(&text, "rank %d", deadlock->of_rank[rank].waits_for);
    text_append(&text, ": %s.", words_for_call(call).text);
    return phrase_from(&text);
}

/* Two ranks of the cycle that wait for each other in collectives. */
static bool has_mismatch(const struct deadlock *deadlock)
{
    for (int rank = 0; rank < deadlock->ranks; rank++) {
        const struct blocked_rank *own = &deadlock->of_rank[rank];
        if (own->place > 0 && deadlock_is_collective(own->call) &&
            deadlock_is_collective(deadlock->of_rank[own->waits_for].call))
            return true;
    }
    return false;
}

/* Ranks come in their order, so each list of them does too. */
static void add_groups(const struct deadlock *deadlock, size_t most, json_t *finding)
{
    json_t *groups = json_object(), *ranks, *rank;
    for (int place = 0; place < deadlock->ranks; place++) {
        if (!deadlock->of_rank[place].call)
            continue;
        struct words call = words_for_call(deadlock->of_rank[place].call);
        if (!json_object_get(groups, call.text))
            json_object_set_new_nocheck(groups, call.text, json_array());
        json_array_append_new(json_object_get(groups, call.text), json_integer(place));
    }
    const char *call;
    size_t shown = 0, index;
    json_object_foreach(groups, call, ranks) {
        struct rangeset set = {0};
        bool has_news = false;
        json_array_foreach(ranks, index, rank) {
            int number = (int)json_integer_value(rank), place = deadlock->of_rank[number].place;
            memory_check(rangeset_add(&set, number, number));
            has_news |= place == 0 || place > MOST_IN_CYCLE;
        }
        if (has_news && shown++ < most)
            finding_add_evidence(finding,
                                 phrase("Blocked in %s: %s.", call, words_for_ranks(&set).text));
        rangeset_clear(&set);
    }
    if (shown > most)
        finding_add_evidence(finding,
                             phrase("Other ranks are blocked in %zu more calls.", shown - most));
    json_decref(groups);
}

json_t *digest_add_deadlock(json_t *digest, struct deadlock_input input)
{
    struct deadlock deadlock = deadlock_find(input);
    json_t *finding = NULL;
    if (deadlock.first >= 0) {
        bool is_mismatch = has_mismatch(&deadlock);
        finding = digest_add_finding(
            digest, "deadlock", title_of(&deadlock, is_mismatch),
            phrase(is_mismatch
                       ? "Let all ranks of a communicator call the same collectives on it, in the "
                         "same "
                         "order. gdb -p PROCESS shows how a rank got there."
                       : "Check the peers and tags. Let one of these ranks send first, or use "
                         "MPI_Sendrecv "
                         "or nonblocking calls. gdb -p PROCESS shows how a rank got there."));
        for (int rank = deadlock.first, place = 1;
             place <= MOST_IN_CYCLE && deadlock.of_rank[rank].place == place; place++) {
            finding_add_evidence(finding, describe_rank(&deadlock, rank));
            rank = deadlock.of_rank[rank].waits_for;
        }
        add_groups(&deadlock, digest_most_rows(digest, MOST_GROUPS), finding);
        struct rangeset cycle = {0};
        for (int rank = 0; rank < deadlock.ranks; rank++)
            memory_check(deadlock.of_rank[rank].place == 0 || rangeset_add(&cycle, rank, rank));
        finding_set_ranks(finding, &cycle);
        rangeset_clear(&cycle);
    }
    free(deadlock.of_rank);
    return finding;
}

void find_deadlock(const struct dump *dump, json_t *digest)
{
    const json_t *snapshot = json_object_get(dump->root, "snapshot"),
                 *calls = json_object_get(snapshot, "calls");
    json_t *finding =
        json_array_size(calls) > 0
            ? digest_add_deadlock(
                  digest, (struct deadlock_input){calls, dump->ranks,
                                                  json_number_at(snapshot, "largest_message"),
                                                  DEADLOCK_PATIENCE})
            : NULL;
    if (finding)
        stakes_set(digest, finding,
                   (struct stake){.seconds = json_number_at(dump->job, "wall_seconds")});
}
