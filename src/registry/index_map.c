#include "registry/index_map.h"

#include "util/array.h"

static bool store_at_end(int **items, int count, int item)
{
    int *grown = array_grow(*items, count, sizeof item);
    if (!grown)
        return false;
    grown[count] = item;
    *items = grown;
    return true;
}

bool index_map_add_host(struct index_map *map, int own_twin)
{
    int merged = own_twin >= 0 ? own_twin : index_map_count(map);
    if (!store_at_end(&map->merged_of_host, map->host_count, merged))
        return false;
    if (own_twin < 0) {
        if (!store_at_end(&map->host_of_merged, map->host_only_count, map->host_count))
            return false;
        map->host_only_count++;
    }
    map->host_count++;
    return true;
}

int index_map_count(const struct index_map *map)
{
    return map->own_count + map->host_only_count;
}

static int host_twin(const struct index_map *map, int own)
{
    for (int host = 0; host < map->host_count; host++)
        if (map->merged_of_host[host] == own)
            return host;
    return -1;
}

struct index_entry index_map_entry(const struct index_map *map, int merged)
{
    if (merged < 0 || merged >= index_map_count(map))
        return (struct index_entry){-1, -1};
    if (merged < map->own_count)
        return (struct index_entry){merged, host_twin(map, merged)};
    return (struct index_entry){-1, map->host_of_merged[merged - map->own_count]};
}

int index_map_from_host(const struct index_map *map, int host)
{
    return host >= 0 && host < map->host_count ? map->merged_of_host[host] : -1;
}
