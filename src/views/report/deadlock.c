#include "views/report/deadlock.h"

#include "common/array.h"
#include "common/memory.h"
#include "common/rangeset.h"
#include "profile/dump/json_values.h"
#include "profile/function_names.h"
#include "record/transfer.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    MOST_STEPS = 100000000 /* past which it gives up */
};

static const double least_bytes_per_second = 50e6;

/* Ranks that need one of `members` to move: those in one collective, or those that take a message
 * from any source. */
struct group {
    struct rangeset members;
    bool is_collective, is_free;
    int needed; /* a member, and for a collective one that is not in it */
    int first;  /* of its ranks, or -1 */
};

struct node {
    int group;        /* or -1 */
    int first_waiter; /* of those that need this rank alone, or -1 */
    int next;         /* in its group, or among those waiters */
};

struct search {
    struct deadlock deadlock;
    struct node *nodes;
    struct group *groups;
    int group_count;
    int *freed, freed_count; /* whose waiters have yet to follow */
    long steps;
};

const char *deadlock_operation(const json_t *call)
{
    return json_string_at(call, json_object_get(call, "request") ? "request" : "function");
}

static bool sends(const json_t *call)
{
    return strcasestr(deadlock_operation(call), "send");
}

static bool receives(const json_t *call)
{
    return strcasestr(deadlock_operation(call), "recv") ||
           strcasestr(deadlock_operation(call), "probe") ||
           (!json_object_get(call, "request") && !sends(call));
}

/* Files take any time, even if some ranks have left the call. */
bool deadlock_is_collective(const json_t *call)
{
    const char *operation = deadlock_operation(call);
    if (strcmp(operation, "MPI_Finalize") == 0)
        return true;
    return json_object_get(call, "members") && !strchr(json_string_at(call, "members"), '.') &&
           json_is_null(json_object_get(call, "peer")) && !function_is_about_files(operation) &&
           !sends(call) && !strstr(operation, "Comm_spawn") && !strstr(operation, "Intercomm") &&
           !strstr(operation, "_group") &&
           !text_has_item("MPI_Comm_accept,MPI_Comm_connect,MPI_Comm_disconnect", operation) &&
           (json_object_get(call, "request") || call_kind_of(operation) == CALL_COLLECTIVE);
}

static bool is_from_any(const json_t *call)
{
    return strcmp(json_string_at(call, "peer"), "any") == 0;
}

static int peer_of(const json_t *call, int ranks)
{
    const json_t *peer = json_object_get(call, "peer");
    return json_is_number(peer) && json_number_value(peer) < ranks ? (int)json_number_value(peer)
                                                                   : -1;
}

/* A rank with several threads in MPI is left alone, since any of them may come back. */
static void take_calls(struct search *search, struct deadlock_input input)
{
    bool *is_seen = memory_array((size_t)input.ranks, sizeof *is_seen);
    size_t index;
    const json_t *call;
    json_array_foreach(input.calls, index, call) {
        int rank = (int)json_number_at(call, "rank");
        bool is_blocked = !is_seen[rank] && json_number_at(call, "other_threads") == 0 &&
                          !json_is_true_at(call, "silent") &&
                          json_number_at(call, "seconds") >=
                              input.patience + input.largest_message / least_bytes_per_second;
        search->deadlock.of_rank[rank].call = is_blocked ? call : NULL;
        is_seen[rank] = true;
    }
    free(is_seen);
}

static void release(struct search *search, int rank)
{
    if (search->deadlock.of_rank[rank].call)
        search->freed[search->freed_count++] = rank;
    search->deadlock.of_rank[rank].call = NULL;
}

/* Such as 0-3,8,64-16:-4. Where they are not all known, any rank may be one. */
static void add_members(struct search *search, const char *text, struct rangeset *members)
{
    int ranks = search->deadlock.ranks;
    bool is_sound = *text != '\0';
    for (char *end; is_sound && *text; text = end + (*end == ',')) {
        long first = strtol(text, &end, 10), last = *end == '-' ? strtol(end + 1, &end, 10) : first,
             step = *end == ':' ? strtol(end + 1, &end, 10) : 1;
        is_sound = end > text && MIN(first, last) >= 0 && MAX(first, last) < ranks && step != 0 &&
                   step > -ranks && step <= ranks && search->steps < MOST_STEPS;
        long width = is_sound && labs(step) == 1 ? labs(last - first) : 0;
        for (long rank = MIN(first, last); is_sound && rank <= MAX(first, last);
             rank += width + labs(step), search->steps++)
            memory_check(rangeset_add(members, (int)rank, (int)(rank + width)));
    }
    memory_check(is_sound || rangeset_add(members, 0, ranks - 1));
}

static void join_group(struct search *search, json_t *by_key, int rank)
{
    const json_t *call = search->deadlock.of_rank[rank].call;
    bool is_collective = !is_from_any(call);
    json_t *key =
        json_sprintf("%s\n%s\n%s", is_collective ? deadlock_operation(call) : "",
                     json_string_at(call, "members"), json_string_at(call, "communicator"));
    if (!search->groups || !json_object_get(by_key, json_string_value(key))) {
        json_object_set_new(by_key, json_string_value(key), json_integer(search->group_count));
        search->groups =
            memory_require(array_grow(search->groups, search->group_count, sizeof *search->groups));
        struct group *group = &search->groups[search->group_count++];
        *group = (struct group){.is_collective = is_collective, .first = -1};
        add_members(search, json_string_at(call, "members"), &group->members);
    }
    struct node *node = &search->nodes[rank];
    node->group = (int)json_integer_at(by_key, json_string_value(key));
    node->next = search->groups[node->group].first;
    search->groups[node->group].first = rank;
    json_decref(key);
}

/* MPI_Sendrecv shows only one of its tags. */
static bool matches(const json_t *send, const json_t *receive)
{
    const json_t *tag = json_object_get(receive, "tag");
    return sends(send) && receives(receive) &&
           (!json_is_number(tag) || receives(send) || sends(receive) ||
            json_equal(tag, json_object_get(send, "tag"))) &&
           (!json_object_get(receive, "communicator") ||
            json_equal(json_object_get(receive, "communicator"),
                       json_object_get(send, "communicator")));
}

static bool is_being_received(const struct search *search, int rank, int peer)
{
    const json_t *receive = search->deadlock.of_rank[peer].call;
    return receive && (is_from_any(receive) || peer_of(receive, search->deadlock.ranks) == rank) &&
           matches(search->deadlock.of_rank[rank].call, receive);
}

static void link_ranks(struct search *search)
{
    int ranks = search->deadlock.ranks;
    struct blocked_rank *of_rank = search->deadlock.of_rank;
    json_t *by_key = json_object();
    for (int rank = 0; rank < ranks; rank++) {
        const json_t *call = of_rank[rank].call;
        int peer = of_rank[rank].waits_for = peer_of(call, ranks);
        if (!call)
            continue;
        if (peer < 0 && (is_from_any(call) || deadlock_is_collective(call))) {
            join_group(search, by_key, rank);
        } else if (peer < 0 || !of_rank[peer].call || !json_object_get(call, "tag") ||
                   is_being_received(search, rank, peer)) {
            release(search, rank);
        } else {
            search->nodes[rank].next = search->nodes[peer].first_waiter;
            search->nodes[peer].first_waiter = rank;
        }
    }
    json_decref(by_key);
}

static bool may_go_on(struct search *search, int place)
{
    struct group *group = &search->groups[place];
    group->needed = -1;
    for (int rank = -1; (rank = rangeset_next(&group->members, rank)) >= 0; search->steps++) {
        if (rank >= search->deadlock.ranks || !search->deadlock.of_rank[rank].call)
            return true;
        bool is_in_it = search->nodes[rank].group == place;
        if (!is_in_it ? group->needed < 0 || search->nodes[group->needed].group == place
                      : group->needed < 0 && !group->is_collective)
            group->needed = rank;
    }
    return group->needed < 0;
}

static void release_all_that_can_follow(struct search *search)
{
    do {
        while (search->freed_count > 0)
            for (int rank = search->nodes[search->freed[--search->freed_count]].first_waiter;
                 rank >= 0; rank = search->nodes[rank].next)
                release(search, rank);
        for (int place = 0; place < search->group_count; place++) {
            struct group *group = &search->groups[place];
            if (group->is_free || (++search->steps < MOST_STEPS && !may_go_on(search, place)))
                continue;
            group->is_free = true;
            for (int rank = group->first; rank >= 0; rank = search->nodes[rank].next)
                release(search, rank);
        }
    } while (search->freed_count > 0);
}

/* Among ranks that all take any source, each is said to wait for the next. */
static int needed_by(const struct search *search, int rank)
{
    int place = search->nodes[rank].group;
    const struct group *group = &search->groups[place];
    int next = rangeset_next(&group->members, rank);
    return search->nodes[group->needed].group != place || next < 0 ? group->needed : next;
}

/* Every rank that is left waits for another that is left, so any walk ends in a cycle. */
static void find_cycle(struct search *search)
{
    struct deadlock *deadlock = &search->deadlock;
    struct blocked_rank *of_rank = deadlock->of_rank;
    int at = -1;
    for (int rank = deadlock->ranks - 1; rank >= 0; rank--) {
        if (of_rank[rank].call && search->nodes[rank].group >= 0)
            of_rank[rank].waits_for = needed_by(search, rank);
        at = of_rank[rank].call ? rank : at;
    }
    if (at < 0)
        return;
    for (int step = 0; step < deadlock->ranks; step++)
        at = of_rank[at].waits_for;
    deadlock->first = at;
    for (int rank = of_rank[at].waits_for; rank != at; rank = of_rank[rank].waits_for)
        deadlock->first = rank < deadlock->first ? rank : deadlock->first;
    for (int rank = deadlock->first, place = 1; of_rank[rank].place == 0;
         rank = of_rank[rank].waits_for)
        of_rank[rank].place = place++;
}

struct deadlock deadlock_find(struct deadlock_input input)
{
    size_t count = (size_t)input.ranks;
    struct search search = {
        .deadlock = {input.ranks, memory_array(count, sizeof(struct blocked_rank)), -1},
        .nodes = memory_array(count, sizeof(struct node)),
        .freed = memory_array(count, sizeof(int))};
    ARRAY_FOR_EACH(node, search.nodes, count)
        *node = (struct node){-1, -1, -1};
    take_calls(&search, input);
    link_ranks(&search);
    release_all_that_can_follow(&search);
    find_cycle(&search);
    ARRAY_FOR_EACH(group, search.groups, search.group_count)
        rangeset_clear(&group->members);
    free(search.groups);
    free(search.nodes);
    free(search.freed);
    return search.deadlock;
}
