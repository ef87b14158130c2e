#include "modules/waits/outside/keys.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/waits/merge.h"
#include "modules/waits/outside/arrivals.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/dump/rows.h"
#include "profile/dump/values.h"

#include <sys/param.h>

enum {
    MOST_WAITS = 4096,
    MOST_COLLECTIVES = 256,
    LEAST_NANOSECONDS = 100000
};

/* A peer passes a wait on if it has itself waited that share of it. */
static const double least_share_passed_on = 0.5;

struct pairs {
    struct table table;
    struct arena *arena;
};

static void add_wait(struct wait_between wait, void *context)
{
    struct pairs *pairs = context;
    const int ends[2] = {wait.rank, wait.peer};
    if (wait.nanoseconds >= LEAST_NANOSECONDS && wait.rank != wait.peer)
        table_row_for(&pairs->table, (struct table_key){"", "", {(const char *)ends, sizeof ends}},
                      pairs->arena)
            ->figures[FIGURE_TIME]
            .sum += wait.nanoseconds;
}

static void add_pair(const struct table_row *row, struct pairs *pairs)
{
    struct cursor name = cursor_over(row->key.name);
    int rank = cursor_int(&name), peer = cursor_int(&name);
    add_wait((struct wait_between){rank, peer, row->figures[FIGURE_TIME].sum}, pairs);
}

static json_t *describe_collective(const struct profile *profile, const struct table_row *row)
{
    struct cursor name = cursor_over(row->key.name);
    json_t *object = json_object(), *comm = json_object();
    json_set_text(object, "function", cursor_string(&name));
    cursor_string(&name);
    if (frames_describe_comm(profile, cursor_bytes(&name), comm)) {
        json_object_set(object, "communicator", json_object_get(comm, "name"));
        json_object_set(object, "communicator_size", json_object_get(comm, "size"));
    }
    json_decref(comm);
    json_object_set_new(object, "ranks", json_from_rangeset(&row->holders.ranks));
    json_set_seconds(object, "seconds", arrivals_waiting(row));
    struct rangeset last = arrivals_last(row);
    json_object_set_new(object, "last", json_from_rangeset(&last));
    rangeset_clear(&last);
    return object;
}

static json_t *list_waits(struct table *table)
{
    json_t *waits = json_array();
    table_sort(table);
    ARRAY_FOR_EACH(row, table->rows, MIN(table->count, MOST_WAITS)) {
        int ends[2];
        memcpy(ends, row->key.name.data, sizeof ends);
        json_t *wait = json_pack("{s:i, s:o}", "rank", ends[0], "for",
                                 ends[1] < 0 ? json_null() : json_integer(ends[1]));
        json_set_seconds(wait, "seconds", row->figures[FIGURE_TIME].sum);
        json_array_append_new(waits, wait);
    }
    waits_follow_chains(waits);
    return waits;
}

static int longest_first(const void *a, const void *b)
{
    return array_order_doubles(&(double){json_number_at(*(json_t *const *)b, "seconds")},
                               &(double){json_number_at(*(json_t *const *)a, "seconds")});
}

void waits_write(struct profile *profile, json_t *dump)
{
    struct table *table = profile_part(profile, &waits_merge);
    if (!table)
        return;
    table_sort(table);
    struct pairs pairs = {.arena = &profile->arena};
    json_t *collectives = json_array();
    bool is_cut = table->is_cut;
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        if (row->key.name.size == 0)
            continue;
        if (strcmp(row->key.group, GROUP_OF_PAIRS) == 0) {
            add_pair(row, &pairs);
        } else if (arrivals_waiting(row) >= LEAST_NANOSECONDS) {
            is_cut |= json_array_size(collectives) == MOST_COLLECTIVES;
            if (json_array_size(collectives) == MOST_COLLECTIVES)
                continue;
            arrivals_blame(row, add_wait, &pairs);
            json_array_append_new(collectives, describe_collective(profile, row));
        }
    }
    values_sort(collectives, longest_first);
    json_object_set_new(dump, "waits", list_waits(&pairs.table));
    json_object_set_new(
        dump, "waits_complete",
        json_boolean(!is_cut && pairs.table.count <= MOST_WAITS && !profile->is_condensed));
    json_object_set_new(dump, "collective_waits", collectives);
}

static const char *key_of(const json_t *rank, char key[32])
{
    snprintf(key, 32, "%.0f", json_number_value(rank));
    return key;
}

/* NULL if the chain goes round in a circle, or to no one rank. */
static json_t *start_of(const json_t *wait, const json_t *longest)
{
    double least = least_share_passed_on * json_number_at(wait, "seconds");
    json_t *peer = json_object_get(wait, "for");
    char key[32];
    for (size_t steps = 0;
         json_is_number(peer) && steps <= MIN(json_object_size(longest), MOST_WAITS); steps++) {
        const json_t *own = json_object_get(longest, key_of(peer, key));
        if (!own || json_number_at(own, "seconds") < least)
            return peer;
        peer = json_object_get(own, "for");
        if (json_equal(peer, json_object_get(wait, "rank")))
            break;
    }
    return NULL;
}

void waits_follow_chains(json_t *waits)
{
    json_t *longest = json_object(), *wait;
    size_t index;
    char key[32];
    json_array_foreach(waits, index, wait)
        if (!json_object_get(longest, key_of(json_object_get(wait, "rank"), key)))
            json_object_set(longest, key, wait);
    json_array_foreach(waits, index, wait) {
        json_t *start = index < MOST_WAITS ? start_of(wait, longest) : NULL;
        json_object_set(wait, "start", start ? start : json_null());
    }
    json_decref(longest);
}
