#include "connmap/reports.h"

#include "connmap/majority.h"

#include <stdlib.h>

static bool add_line(struct connmap *map, struct connmap_row *row, char *line)
{
    const char *hosts = strsep(&line, "\t");
    struct method method;
    if (*hosts == '\0' || !method_parse_line(line, &method))
        return false;
    struct connmap_link *link = connmap_link(row, method_intern(&map->methods, method));
    return link && rangeset_add_text(&link->to, hosts) &&
           rangeset_last(&link->to) < map->host_count;
}

static bool add_lines(struct connmap *map, struct connmap_row *row, const char *report)
{
    char *copy = strdup(report), *rest = NULL;
    bool ok = copy != NULL;
    for (char *line = ok ? strtok_r(copy, "\n", &rest) : NULL; line && ok;
         line = strtok_r(NULL, "\n", &rest))
        ok = add_line(map, row, line);
    free(copy);
    return ok;
}

bool reports_add(struct connmap *map, int from, const char *report)
{
    struct connmap_row *row = &map->rows[from];
    return report ? add_lines(map, row, report)
                  : connmap_connect(row, &method_unknown, 0, map->host_count - 1);
}

/* `forgone` holds the hosts that the rank's neighbours reach in the usual way, and it does not. */
static bool judge_link(struct connmap *map, int from, int rank, const struct connmap_link *own,
                       const struct rangeset *forgone)
{
    struct connmap_link *hosts_link = connmap_find_link(&map->rows[from], own->method);
    if (!hosts_link || own->method == &method_unknown)
        return true;
    struct rangeset odd = {0};
    bool ok = rangeset_add_intersection(&odd, &own->to, forgone) &&
              (odd.count == 0 || rangeset_add(&hosts_link->odd_ranks, rank, rank));
    rangeset_clear(&odd);
    return ok;
}

bool reports_judge_rank(struct connmap *map, int from, int rank, const char *report)
{
    struct connmap_row own = {0};
    struct rangeset forgone = {0}, usual = {0};
    bool ok = !report || (add_lines(map, &own, report) &&
                          majority_add_usual(map, from, &map->rows[from], &forgone) &&
                          majority_add_usual(map, from, &own, &usual) &&
                          rangeset_remove_all(&forgone, &usual));
    for (int i = 0; ok && i < own.link_count; i++)
        ok = judge_link(map, from, rank, &own.links[i], &forgone);
    rangeset_clear(&forgone);
    rangeset_clear(&usual);
    connmap_clear_row(&own);
    return ok;
}
