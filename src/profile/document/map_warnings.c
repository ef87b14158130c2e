#include "profile/document/map_warnings.h"

#include "common/log.h"
#include "profile/connmap/oddities.h"
#include "profile/dump/connections.h"

#include <stdlib.h>

static void warn_of_tcp(const struct connmap *map)
{
    int first = 0, count = 0;
    for (int host = 0; host < map->host_count; host++)
        if (connmap_find_tcp_within(map, host) && count++ == 0)
            first = host;
    char others[48] = "";
    if (count > 1)
        snprintf(others, sizeof others, " and %d more", count - 1);
    if (count > 0)
        log_message("%-9s ranks of one host talk over TCP, on host %d [%s]%s", "warning:", first,
                    map->rows[first].name, others);
}

static void warn_of_exceptions(const struct connmap *map, size_t exceptions)
{
    struct oddities odd;
    if (oddities_find(map, &odd) && odd.count > 0)
        log_message("%-9s %zu exception%s to those methods, %s host %d [%s]: see pvarium map",
                    "warning:", exceptions, text_plural(exceptions),
                    odd.count == 1 ? "on" : "above all on", odd.hosts->host, odd.hosts->row->name);
    free(odd.hosts);
}

void map_warnings_print(const json_t *connections)
{
    struct connmap map;
    if (connections_read(connections, &map, &(struct text){0})) {
        warn_of_tcp(&map);
        warn_of_exceptions(&map, json_array_size(json_object_get(connections, "exceptions")));
    }
    connmap_clear(&map);
}
