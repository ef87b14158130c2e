#include "profile/connmap/majority.h"
#include "common/array.h"

#include <stdlib.h>

/* Ties go to the faster kind, so that the slow host is the exception, and then to the first name.
 */
static const struct method *find_winner(const struct method_use *uses, int count, bool on_host)
{
    const struct method *winner = &method_unused;
    long long most = 0;
    ARRAY_FOR_EACH(use, uses, count) {
        long long pairs = on_host ? use->on_host_pairs : use->off_host_pairs;
        if (pairs == 0 || use->method == &method_unused || use->method == &method_self)
            continue;
        if (pairs > most ||
            (pairs == most && method_slowness(use->method) < method_slowness(winner))) {
            winner = use->method;
            most = pairs;
        }
    }
    return winner;
}

bool majority_find(struct connmap *map)
{
    if (map->host_count == 0)
        return true;
    int count;
    struct method_use *uses = connmap_count_methods(map, &count);
    if (!uses)
        return false;
    map->on_host = find_winner(uses, count, true);
    map->off_host = find_winner(uses, count, false);
    for (int i = 0; i < count; i++)
        if (uses[i].method == &method_self && uses[i].on_host_pairs == map->host_count)
            map->on_host = &method_self;
    free(uses);
    return true;
}

static bool add_targets(const struct connmap_link *link, int from, bool own_host, bool other_hosts,
                        struct rangeset *hosts)
{
    const struct rangeset own = {.ranges = &(struct range){from, from}, .count = 1};
    if (!link)
        return true;
    if (other_hosts && !rangeset_add_difference(hosts, &link->to, &own))
        return false;
    return !own_host || !rangeset_contains(&link->to, from) || rangeset_add(hosts, from, from);
}

static bool add_usual(const struct connmap *map, int from, struct rangeset *hosts)
{
    const struct connmap_row *row = &map->rows[from];
    return add_targets(connmap_find_link(row, map->off_host), from, false, true, hosts) &&
           add_targets(connmap_find_link(row, map->on_host), from, true, false, hosts);
}

bool majority_add_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                             struct rangeset *hosts)
{
    const struct method *method = link->method;
    return method == &method_unused ||
           add_targets(link, from, method != map->on_host && method != &method_self,
                       method != map->off_host, hosts);
}

bool majority_count_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                               bool *is_within, size_t *others)
{
    struct rangeset hosts = {0};
    bool ok = majority_add_exceptions(map, from, link, &hosts);
    *is_within = rangeset_contains(&hosts, from);
    *others = (size_t)rangeset_size(&hosts) - *is_within;
    rangeset_clear(&hosts);
    return ok;
}

bool majority_add_mixed(const struct connmap *map, int from, const struct connmap_link *link,
                        struct rangeset *hosts)
{
    struct rangeset exceptions = {0}, usual = {0};
    bool ok = majority_add_exceptions(map, from, link, &exceptions) &&
              (exceptions.count == 0 || add_usual(map, from, &usual)) &&
              rangeset_add_intersection(hosts, &exceptions, &usual);
    rangeset_clear(&exceptions);
    rangeset_clear(&usual);
    return ok;
}
