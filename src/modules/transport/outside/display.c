#include "modules/transport/outside/display.h"

static void print_hosts(const struct connmap *map, FILE *out)
{
    for (int host = 0; host < map->host_count; host++) {
        const struct connmap_row *row = &map->rows[host];
        char ranks[RANGESET_BRIEF_SIZE];
        rangeset_print_briefly(&row->ranks, ranks);
        fprintf(out, "Host %d [%s] ranks %s\n", host, row->name, *ranks ? ranks : "unknown");
    }
    fputc('\n', out);
}

bool display_map(const struct connmap *map, int most_hosts, FILE *out)
{
    print_hosts(map, out);
    bool has_table = map->host_count <= 3 * most_hosts;
    return (!has_table || display_table(map, map->host_count > most_hosts, out)) &&
           display_summary(map, out);
}
