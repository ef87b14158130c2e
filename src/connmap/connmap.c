#include "connmap/connmap.h"

#include "util/array.h"

#include <string.h>

bool connmap_init(struct connmap *map, int host_count)
{
    *map = (struct connmap){.on_host = &method_unknown, .off_host = &method_unknown};
    map->rows = calloc((size_t)host_count, sizeof *map->rows);
    map->host_count = map->rows ? host_count : 0;
    return map->host_count == host_count;
}

void connmap_clear(struct connmap *map)
{
    for (int from = 0; from < map->host_count; from++) {
        for (int i = 0; i < map->rows[from].link_count; i++)
            rangeset_clear(&map->rows[from].links[i].to);
        free(map->rows[from].links);
    }
    free(map->rows);
    method_table_clear(&map->methods);
}

static struct rangeset *find_targets(const struct connmap_row *row, const struct method *method)
{
    for (int i = 0; i < row->link_count; i++)
        if (row->links[i].method == method)
            return &row->links[i].to;
    return NULL;
}

static struct rangeset *find_or_add_targets(struct connmap_row *row, const struct method *method)
{
    struct rangeset *targets = find_targets(row, method);
    if (targets || !method)
        return targets;
    struct connmap_link *grown = array_grow(row->links, row->link_count, sizeof *grown);
    if (!grown)
        return NULL;
    row->links = grown;
    grown[row->link_count] = (struct connmap_link){.method = method};
    return &grown[row->link_count++].to;
}

static bool add_line(struct connmap *map, int from, char *line)
{
    struct method method;
    const char *hosts = method_parse_line(line, &method);
    if (!hosts || *hosts == '\0')
        return false;
    struct rangeset *to =
        find_or_add_targets(&map->rows[from], method_intern(&map->methods, method));
    return to && rangeset_add_text(to, hosts) && to->ranges[to->count - 1].last < map->host_count;
}

bool connmap_add_report(struct connmap *map, int from, const char *report)
{
    char *copy = strdup(report), *rest = NULL;
    bool ok = copy && from >= 0 && from < map->host_count;
    for (char *line = ok ? strtok_r(copy, "\n", &rest) : NULL; line && ok;
         line = strtok_r(NULL, "\n", &rest))
        ok = add_line(map, from, line);
    free(copy);
    return ok;
}

bool connmap_add_silence(struct connmap *map, int from)
{
    struct rangeset *to = find_or_add_targets(&map->rows[from], &method_unknown);
    return to && rangeset_add(to, 0, map->host_count - 1);
}

static bool subtract(struct rangeset *set, const struct rangeset *unwanted)
{
    struct rangeset left = {0};
    bool ok = rangeset_add_difference(&left, set, unwanted);
    rangeset_clear(set);
    *set = left;
    return ok;
}

static bool settle_row(struct connmap_row *row, int host_count)
{
    struct rangeset *unused = find_or_add_targets(row, &method_unused);
    struct rangeset *unknown = find_targets(row, &method_unknown);
    bool ok = unused && rangeset_add(unused, 0, host_count - 1);
    for (int i = 0; ok && i < row->link_count; i++) {
        const struct rangeset *reported = &row->links[i].to;
        if (reported == unused)
            continue;
        ok = subtract(unused, reported) &&
             (!unknown || reported == unknown || subtract(unknown, reported));
    }
    return ok;
}

static long long count_pairs(const struct connmap *map, const struct method *method, bool on_host)
{
    long long pairs = 0;
    for (int from = 0; from < map->host_count; from++) {
        const struct rangeset *to = find_targets(&map->rows[from], method);
        if (!to)
            continue;
        int own = rangeset_contains(to, from);
        pairs += on_host ? own : rangeset_size(to) - own;
    }
    return pairs;
}

/* Ties go to the first name, so that the order of reports does not matter. */
static const struct method *find_majority(const struct connmap *map, bool on_host)
{
    if (on_host && count_pairs(map, &method_self, true) == map->host_count)
        return &method_self;
    const struct method *winner = &method_unknown;
    long long most = count_pairs(map, winner, on_host);
    for (const struct method *method = map->methods.first; method; method = method->next) {
        long long pairs = count_pairs(map, method, on_host);
        if (pairs > most || (pairs == most && strcmp(method->name, winner->name) < 0)) {
            winner = method;
            most = pairs;
        }
    }
    return most > 0 ? winner : &method_unused;
}

bool connmap_settle(struct connmap *map)
{
    for (int from = 0; from < map->host_count; from++)
        if (!settle_row(&map->rows[from], map->host_count))
            return false;
    if (map->host_count > 0) {
        map->on_host = find_majority(map, true);
        map->off_host = find_majority(map, false);
    }
    return true;
}

bool connmap_find_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                             struct rangeset *hosts)
{
    if (link->method == &method_self || link->method == &method_unused)
        return true;
    const struct rangeset own_host = {.ranges = &(struct range){from, from}, .count = 1};
    if (link->method != map->off_host && !rangeset_add_difference(hosts, &link->to, &own_host))
        return false;
    return link->method == map->on_host || !rangeset_contains(&link->to, from) ||
           rangeset_add(hosts, from, from);
}
