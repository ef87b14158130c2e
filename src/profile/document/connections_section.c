#include "profile/document/connections_section.h"

#include "common/json_values.h"
#include "profile/connmap/majority.h"
#include "profile/connmap/reports.h"
#include "profile/document/host_record.h"

#include <stdlib.h>

/* A rank that does not even report its host may be on any, and leaves every pair unknown that no
 * other rank vouches for. */
static bool enter_links(struct connmap *map, const json_t *records, int size)
{
    bool ok = true, are_all_placed = host_records_count_ranks(records) >= size;
    for (int host = 0; ok && host < map->host_count; host++)
        ok = reports_enter(map, host,
                           json_string_at(json_array_get(records, (size_t)host), "links")) &&
             (are_all_placed || reports_enter(map, host, NULL));
    return ok && connmap_settle(map) && majority_find(map);
}

static bool enter_deviation(const struct connmap *map, const struct connmap_row *row,
                            const json_t *deviation)
{
    const struct method *usual =
        json_is_true_at(deviation, "on_host") ? map->on_host : map->off_host;
    if (strcmp(json_string_at(deviation, "forgone"), usual->name) != 0)
        return true;
    for (struct connmap_link *link = row->links; link < row->links + row->link_count; link++)
        if (strcmp(json_string_at(deviation, "method"), link->method->name) == 0)
            return rangeset_add_text(&link->odd_ranks, json_string_at(deviation, "ranks"));
    return true;
}

static bool enter_odd_ranks(struct connmap *map, const json_t *records)
{
    size_t host, index;
    const json_t *record, *deviation;
    json_array_foreach(records, host, record)
        json_array_foreach(json_object_get(record, "deviations"), index, deviation)
            if (!enter_deviation(map, &map->rows[host], deviation))
                return false;
    return true;
}

static json_t *text_at(const json_t *record, const char *key, const char *otherwise)
{
    return json_is_object(record) ? json_incref(json_object_get(record, key))
                                  : json_string(otherwise);
}

static json_t *list_hosts(const json_t *records)
{
    json_t *hosts = json_array();
    size_t host;
    const json_t *record;
    json_array_foreach(records, host, record) {
        json_t *item = json_object();
        json_put(&item, "name", text_at(record, "name", "unknown"));
        json_put(&item, "ranks", text_at(record, "ranks", ""));
        if (json_object_get(record, "cut"))
            json_put(&item, "cut", json_true());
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

json_t *connections_section(const json_t *records, int size)
{
    struct connmap map;
    json_t *connections = NULL;
    if (connmap_init(&map, (int)json_array_size(records)) && records &&
        enter_links(&map, records, size) && enter_odd_ranks(&map, records)) {
        connections = json_object();
        json_put(&connections, "layer", text_at(json_array_get(records, 0), "layer", "unknown"));
        json_put(&connections, "hosts", list_hosts(records));
        json_put(&connections, "methods", list_methods(&map));
        json_put(&connections, "on_host", with_method(json_object(), map.on_host));
        json_put(&connections, "off_host", with_method(json_object(), map.off_host));
        put_departures(&connections, &map);
    }
    connmap_clear(&map);
    return connections;
}
