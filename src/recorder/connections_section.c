#include "recorder/connections_section.h"

#include "client/json_values.h"
#include "connmap/majority.h"
#include "connmap/reports.h"
#include "recorder/tally.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    HOSTS,
    HOST,
    HOST_NAME,
    HOST_RANKS,
    LAYER,
    LINKS,
    MAP_PVARS
};

const char *const connections_pvars[MAP_PVARS + 1] = {
    [HOSTS] = "map_hosts",           [HOST] = "map_host",   [HOST_NAME] = "map_host_name",
    [HOST_RANKS] = "map_host_ranks", [LAYER] = "map_layer", [LINKS] = "map_links"};

struct map_pvars {
    const json_t *entries[MAP_PVARS];
};

static int integer_at(const json_t *entry, int rank, int otherwise)
{
    const json_t *value = tally_value_at(entry, rank);
    return json_is_integer(value) ? (int)json_integer_value(value) : otherwise;
}

static int count_hosts(const struct map_pvars *pvars, int size)
{
    int count = 0;
    for (int rank = 0; rank < size && count <= 0; rank++)
        count = integer_at(pvars->entries[HOSTS], rank, 0);
    return MIN(MAX(count, 0), size);
}

/* -1 if the rank did not say. */
static int host_of(const struct connmap *map, const struct map_pvars *pvars, int rank)
{
    int host = integer_at(pvars->entries[HOST], rank, -1);
    return host >= 0 && host < map->host_count ? host : -1;
}

static const char *report_of(const struct map_pvars *pvars, int rank)
{
    return json_string_value(tally_value_at(pvars->entries[LINKS], rank));
}

/* Fills `witnesses` with one rank of each host, or -1. A rank that does not even report its host
 * may be on any, and leaves every pair unknown that no other rank vouches for. */
static bool merge_reports(struct connmap *map, const struct map_pvars *pvars, int size,
                          int *witnesses)
{
    bool ok = true, all_placed = true;
    for (int host = 0; host < map->host_count; host++)
        witnesses[host] = -1;
    for (int rank = 0; ok && rank < size; rank++) {
        int host = host_of(map, pvars, rank);
        if (host < 0) {
            all_placed = false;
            continue;
        }
        witnesses[host] = rank;
        ok = reports_add(map, host, report_of(pvars, rank));
    }
    for (int host = 0; ok && !all_placed && host < map->host_count; host++)
        ok = reports_add(map, host, NULL);
    return ok && connmap_settle(map) && majority_find(map);
}

static bool find_odd_ranks(struct connmap *map, const struct map_pvars *pvars, int size)
{
    for (int rank = 0; rank < size; rank++) {
        int host = host_of(map, pvars, rank);
        if (host >= 0 && !reports_judge_rank(map, host, rank, report_of(pvars, rank)))
            return false;
    }
    return true;
}

static json_t *string_at(const json_t *entry, int rank, const char *otherwise)
{
    json_t *value = tally_value_at(entry, rank);
    return json_is_string(value) ? json_incref(value) : json_string(otherwise);
}

static json_t *list_hosts(const struct map_pvars *pvars, const int *witnesses, int host_count)
{
    json_t *hosts = json_array();
    for (int host = 0; host < host_count; host++) {
        json_t *item = json_object();
        json_put(&item, "name", string_at(pvars->entries[HOST_NAME], witnesses[host], "unknown"));
        json_put(&item, "ranks", string_at(pvars->entries[HOST_RANKS], witnesses[host], ""));
        json_push(&hosts, item);
    }
    return hosts;
}

/* Takes `object` over. */
static json_t *with_method(json_t *object, const struct method *method)
{
    json_put(&object, "method", json_string(method->name));
    json_put(&object, "kind", json_string(method->kind));
    json_put(&object, "evidence", json_string(method->evidence));
    return object;
}

static json_t *list_methods(const struct connmap *map)
{
    int count = 0;
    struct method_use *uses = connmap_count_methods(map, &count);
    json_t *methods = uses ? json_array() : NULL;
    for (int i = 0; uses && i < count; i++)
        json_push(&methods, with_method(json_object(), uses[i].method));
    free(uses);
    return methods;
}

static json_t *describe_link(int from, const struct rangeset *to, const struct method *method)
{
    return with_method(json_pack("{s:i, s:o}", "from", from, "to", json_from_rangeset(to)), method);
}

static void push_exception(json_t **exceptions, const struct connmap *map, int from,
                           const struct connmap_link *link)
{
    struct rangeset to = {0}, mixed = {0};
    if (!majority_add_exceptions(map, from, link, &to) ||
        !majority_add_mixed(map, from, link, &mixed)) {
        json_drop(exceptions);
    } else if (to.count > 0) {
        json_t *exception = describe_link(from, &to, link->method);
        if (mixed.count > 0) {
            json_put(&exception, "mixed", json_from_rangeset(&mixed));
            json_put(&exception, "odd_ranks", json_from_rangeset(&link->odd_ranks));
        }
        json_push(exceptions, exception);
    }
    rangeset_clear(&to);
    rangeset_clear(&mixed);
}

static void put_departures(json_t **connections, const struct connmap *map)
{
    json_t *exceptions = json_array(), *unused = json_array();
    for (int from = 0; from < map->host_count; from++) {
        for (int i = 0; i < map->rows[from].link_count; i++) {
            const struct connmap_link *link = &map->rows[from].links[i];
            if (link->method == &method_unused)
                json_push(&unused, describe_link(from, &link->to, link->method));
            else
                push_exception(&exceptions, map, from, link);
        }
    }
    json_put(connections, "exceptions", exceptions);
    json_put(connections, "unused", unused);
}

json_t *connections_section(const json_t *tally, int size)
{
    struct map_pvars pvars;
    for (int i = 0; i < MAP_PVARS; i++)
        pvars.entries[i] = tally_find_pvar(tally, "generic", connections_pvars[i]);
    struct connmap map;
    bool ok = connmap_init(&map, count_hosts(&pvars, size));
    int *witnesses = calloc((size_t)map.host_count + 1, sizeof *witnesses);

    json_t *connections = NULL;
    if (ok && witnesses && merge_reports(&map, &pvars, size, witnesses) &&
        find_odd_ranks(&map, &pvars, size)) {
        connections = json_object();
        json_put(&connections, "layer", string_at(pvars.entries[LAYER], 0, "unknown"));
        json_put(&connections, "hosts", list_hosts(&pvars, witnesses, map.host_count));
        json_put(&connections, "methods", list_methods(&map));
        json_put(&connections, "on_host", with_method(json_object(), map.on_host));
        json_put(&connections, "off_host", with_method(json_object(), map.off_host));
        put_departures(&connections, &map);
    }
    free(witnesses);
    connmap_clear(&map);
    return connections;
}
