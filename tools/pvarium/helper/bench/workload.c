#include "pvarium/helper/bench/workload.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/collectives/outside/findings.h"
#include "profile/dump/json_values.h"

#include <math.h>
#include <sys/param.h>

/* Of the costliest calls. */
static const double least_share = 0.001;

/* Whether it is a communicator of that size with rank 0 in it. `is_member` has the job's ranks. */
static bool mark(const struct dump *dump, const json_t *comm, int size, char *is_member)
{
    if (json_number_at(comm, "size") != size || json_is_true_at(comm, "inter"))
        return false;
    memset(is_member, 0, (size_t)dump->ranks);
    int count = 0;
    for (char *rest = (char *)json_string_at(comm, "members"); *rest;) {
        long first = strtol(rest, &rest, 10),
             last = *rest == '-' ? strtol(rest + 1, &rest, 10) : first;
        long step = *rest == ':' ? strtol(rest + 1, &rest, 10) : 1;
        if (MIN(first, last) < 0 || MAX(first, last) >= dump->ranks || step == 0 ||
            step < -dump->ranks || step > dump->ranks || (*rest && *rest++ != ','))
            return false;
        for (long rank = MIN(first, last); rank <= MAX(first, last); rank += labs(step)) {
            count += !is_member[rank];
            is_member[rank] = true;
        }
    }
    return count == size && is_member[0];
}

static int count_hosts(const struct dump *dump, const char *is_member)
{
    json_t *hosts = json_object();
    for (int rank = 0; rank < dump->ranks; rank++)
        if (is_member[rank] && dump_host_of(dump, rank))
            json_object_set_new_nocheck(hosts, dump_host_of(dump, rank), json_true());
    int count = (int)json_object_size(hosts);
    json_decref(hosts);
    return count;
}

struct list {
    struct workload_calls *items;
    int count;
};

static int by_kind(const void *left, const void *right)
{
    const struct workload_calls *a = left, *b = right;
    int64_t order = a->ranks != b->ranks             ? a->ranks - b->ranks
                    : a->hosts != b->hosts           ? a->hosts - b->hosts
                    : a->collective != b->collective ? (int)a->collective - (int)b->collective
                                                     : a->bytes.least - b->bytes.least;
    return (order > 0) - (order < 0);
}

static int by_cost(const void *a, const void *b)
{
    return array_order_doubles(&((const struct workload_calls *)b)->seconds,
                               &((const struct workload_calls *)a)->seconds);
}

/* `row` is a site or one of its sizes, and `weight` the part of it that one rank has. */
static void add_calls(struct list *list, struct workload_calls kind, const json_t *row,
                      double weight)
{
    int blocks = kind.collective == COLLECTIVE_ALLTOALL ? kind.ranks : 1;
    int64_t from = (int64_t)MIN(json_number_at(row, "from"), 0x1p60);
    if (kind.collective != COLLECTIVE_BARRIER)
        kind.bytes = (struct bounds){(from + blocks - 1) / blocks, (2 * from - 1) / blocks};
    if (json_number_at(row, "calls") <= 0 || kind.bytes.least > kind.bytes.most ||
        (kind.collective != COLLECTIVE_BARRIER && from == 0))
        return;
    int place = 0;
    while (place < list->count && by_kind(&list->items[place], &kind) != 0)
        place++;
    if (place == list->count) {
        list->items = memory_require(array_grow(list->items, list->count, sizeof kind));
        list->items[list->count++] = kind;
    }
    list->items[place].calls += weight * json_number_at(row, "calls");
    list->items[place].seconds += weight * json_number_at(row, "seconds");
    list->items[place].total_bytes += weight * json_number_at(row, "bytes") / blocks;
}

static void add_shape(struct list *list, struct workload_calls kind, const json_t *site,
                      double weight)
{
    size_t index;
    const json_t *size;
    if (kind.collective == COLLECTIVE_BARRIER)
        add_calls(list, kind, site, weight);
    json_array_foreach(json_object_get(site, "sizes"), index, size)
        add_calls(list, kind, size, weight);
}

/* The dump cannot tell which of several communicators without names a site has used, so they
 * share its calls. */
static void add_site(const struct dump *dump, const json_t *site, char *is_member,
                     struct list *list)
{
    struct workload_calls kind = {
        .collective = site_tunable_collective(site),
        .ranks = (int)MIN(json_number_at(site, "communicator_size"), dump->ranks),
        .bytes = {0, INT64_MAX}};
    if (kind.collective == COLLECTIVES)
        return;
    kind.ran_as_host = collective_ran_as_host(dump, kind.collective);
    int hosts[8], count = 0;
    size_t index;
    const json_t *comm;
    json_array_foreach(json_object_get(dump->root, "communicators"), index, comm) {
        const char *name = json_string_at(comm, "name");
        bool is_named = strcmp(name, json_string_at(site, "communicator")) == 0;
        if ((*name && !is_named) || !mark(dump, comm, kind.ranks, is_member))
            continue;
        count = is_named ? 0 : MIN(count, ARRAY_LENGTH(hosts) - 1);
        hosts[count++] = count_hosts(dump, is_member);
        if (is_named)
            break;
    }
    double weight = 1 / MAX(json_number_at(site, "rank_count"), kind.ranks) / MAX(count, 1);
    for (int i = 0; i < MAX(count, 1); i++) {
        kind.hosts = count > 0 ? hosts[i] : 0;
        add_shape(list, kind, site, weight);
    }
}

void workload_of(const struct dump *dump, struct workload *workload)
{
    struct list list = {0};
    char *is_member = memory_array((size_t)dump->ranks, 1);
    size_t index;
    const json_t *site;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site)
        add_site(dump, site, is_member, &list);
    free(is_member);
    if (list.count > 0)
        qsort(list.items, (size_t)list.count, sizeof *list.items, by_cost);
    *workload = (struct workload){.job_seconds = json_number_at(dump->job, "wall_seconds")};
    ARRAY_FOR_EACH(calls, list.items, MIN(list.count, MOST_WORKLOAD_CALLS))
        if (calls->seconds >= least_share * list.items->seconds)
            workload->items[workload->count++] = *calls;
    qsort(workload->items, (size_t)workload->count, sizeof *workload->items, by_kind);
    free(list.items);
}

void workload_mark_members(const struct dump *dump, const struct workload_calls *calls, int ranks,
                           char *is_member)
{
    size_t index;
    const json_t *comm;
    json_array_foreach(json_object_get(dump->root, "communicators"), index, comm)
        if (ranks == dump->ranks && mark(dump, comm, calls->ranks, is_member) &&
            count_hosts(dump, is_member) == calls->hosts)
            return;
    for (int rank = 0; rank < ranks; rank++)
        is_member[rank] = (char)(rank < calls->ranks);
}
