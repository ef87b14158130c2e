#include "modules/transport/outside/section.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/transport/links.h"
#include "modules/transport/merge.h"
#include "profile/connmap/majority.h"
#include "profile/dump/json_values.h"
#include <limits.h>
#include <string.h>
#include <sys/param.h>

/* Each host's entry by its number, or NULL. */
struct hosts {
    const struct host_entry **entries;
    int count, reporters;
};

static struct hosts order_hosts(struct profile *profile)
{
    struct transport_part *part = profile_part(profile, &transport_merge);
    struct hosts hosts = {
        .count = part && part->count > 0 ? MIN(part->hosts->host_count, profile->job.ranks) : 0};
    hosts.entries = arena_take(&profile->arena, (size_t)hosts.count * sizeof(struct host_entry *));
    if (hosts.count > 0)
        transport_merge.bound(part, profile->is_condensed, &profile->arena);
    for (int i = 0; hosts.count > 0 && i < part->count; i++) {
        const struct host_entry *entry = &part->hosts[i];
        if (entry->host_count == hosts.count) {
            hosts.entries[entry->host] = entry;
            hosts.reporters += entry->reporters;
        }
    }
    return hosts;
}

/* A rank that does not even report its host may be on any, and leaves every pair unknown that no
 * other rank vouches for. */
static void enter_links(struct connmap *map, struct hosts hosts, int ranks)
{
    for (int host = 0; host < hosts.count; host++) {
        if (hosts.entries[host])
            memory_check(links_enter(map, host, hosts.entries[host]->links));
        if (!hosts.entries[host] || hosts.reporters < ranks)
            memory_check(connmap_connect(&map->rows[host], &method_unknown, 0, hosts.count - 1));
    }
    memory_check(connmap_settle(map) && majority_find(map));
}

static void enter_odd_ranks(const struct connmap *map, const struct connmap_row *row,
                            struct cursor deviations)
{
    while (cursor_has_more(&deviations)) {
        const char *method = cursor_string(&deviations), *forgone = cursor_string(&deviations);
        const struct method *usual = cursor_number(&deviations) ? map->on_host : map->off_host;
        struct bytes ranks = cursor_bytes(&deviations);
        ARRAY_FOR_EACH(link, row->links, row->link_count)
            if (strcmp(forgone, usual->name) == 0 && strcmp(method, link->method->name) == 0)
                memory_check(cursor_add_ranges(ranks, INT_MAX, &link->odd_ranks));
    }
}

static json_t *describe_host(const struct host_entry *entry)
{
    struct rangeset ranks = {0};
    memory_check(!entry || cursor_add_ranges(entry->ranks, INT_MAX, &ranks));
    json_t *host = json_pack("{s:o, s:o}", "name", json_from_bytes(entry ? entry->name : "unknown"),
                             "ranks", json_from_rangeset(&ranks));
    if (entry && entry->is_cut)
        json_object_set_new(host, "cut", json_true());
    rangeset_clear(&ranks);
    return host;
}

/* Takes `object` over. */
static json_t *with_method(json_t *object, const struct method *method)
{
    json_set_text(object, "method", method->name);
    json_set_text(object, "kind", method->kind);
    json_set_text(object, "evidence", method->evidence);
    return object;
}

static json_t *list_methods(const struct connmap *map)
{
    int count = 0;
    struct method_use *uses = memory_require(connmap_count_methods(map, &count));
    json_t *methods = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(methods, with_method(json_object(), uses[i].method));
    free(uses);
    return methods;
}

static json_t *describe_link(int from, const struct rangeset *to, const struct method *method)
{
    return with_method(json_pack("{s:i, s:o}", "from", from, "to", json_from_rangeset(to)), method);
}

static void add_exception(json_t *exceptions, const struct connmap *map, int from,
                          const struct connmap_link *link)
{
    struct rangeset to = {0}, mixed = {0};
    memory_check(majority_add_exceptions(map, from, link, &to) &&
                 majority_add_mixed(map, from, link, &mixed));
    if (to.count > 0) {
        json_t *exception = describe_link(from, &to, link->method);
        if (mixed.count > 0) {
            json_object_set_new(exception, "mixed", json_from_rangeset(&mixed));
            json_object_set_new(exception, "odd_ranks", json_from_rangeset(&link->odd_ranks));
        }
        json_array_append_new(exceptions, exception);
    }
    rangeset_clear(&to);
    rangeset_clear(&mixed);
}

json_t *connections_section(struct profile *profile)
{
    struct hosts hosts = order_hosts(profile);
    struct connmap map;
    memory_check(connmap_init(&map, hosts.count));
    enter_links(&map, hosts, profile->job.ranks);
    json_t *listed = json_array(), *exceptions = json_array(), *unused = json_array();
    for (int from = 0; from < hosts.count; from++) {
        const struct connmap_row *row = &map.rows[from];
        json_array_append_new(listed, describe_host(hosts.entries[from]));
        if (hosts.entries[from])
            enter_odd_ranks(&map, row, cursor_over(hosts.entries[from]->deviations));
        ARRAY_FOR_EACH(link, row->links, row->link_count) {
            if (link->method == &method_unused)
                json_array_append_new(unused, describe_link(from, &link->to, link->method));
            else
                add_exception(exceptions, &map, from, link);
        }
    }
    const char *layer = hosts.count > 0 && hosts.entries[0] ? hosts.entries[0]->layer : "unknown";
    json_t *connections = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "layer", json_from_bytes(layer), "hosts", listed,
        "methods", list_methods(&map), "on_host", with_method(json_object(), map.on_host),
        "off_host", with_method(json_object(), map.off_host), "exceptions", exceptions, "unused",
        unused);
    connmap_clear(&map);
    return connections;
}
