#include "profile/connmap/reports.h"

#include "common/array.h"

enum {
    MOST_RANGES = 128
};

struct destination {
    struct method_table *methods;
    struct connmap_row *row;
    int host_count;
};

static bool add_line(struct destination to, char *line)
{
    const char *hosts = strsep(&line, "\t");
    struct method method;
    if (*hosts == '\0' || !method_parse_line(line, &method))
        return false;
    struct connmap_link *link = connmap_link(to.row, method_intern(to.methods, method));
    return link && rangeset_add_text(&link->to, hosts) && rangeset_last(&link->to) < to.host_count;
}

static bool add_report(struct destination to, const char *report)
{
    if (!report)
        return connmap_connect(to.row, &method_unknown, 0, to.host_count - 1);
    char *copy = strdup(report), *rest = NULL;
    bool ok = copy != NULL;
    for (char *line = ok ? strtok_r(copy, "\n", &rest) : NULL; line && ok;
         line = strtok_r(NULL, "\n", &rest))
        ok = add_line(to, line);
    free(copy);
    return ok;
}

bool reports_enter(struct connmap *map, int from, const char *report)
{
    return add_report((struct destination){&map->methods, &map->rows[from], map->host_count},
                      report);
}

bool reports_join(struct host_reports *joined, const char *report)
{
    return add_report((struct destination){&joined->methods, &joined->row, joined->host_count},
                      report);
}

static bool note_deviation(struct host_reports *joined, struct deviation kind, int rank)
{
    for (int i = 0; i < joined->deviation_count; i++) {
        struct deviation *known = &joined->deviations[i];
        if (known->method == kind.method && known->forgone == kind.forgone &&
            known->is_on_host == kind.is_on_host)
            return rangeset_add(&known->ranks, rank, rank);
    }
    struct deviation *grown = array_grow(joined->deviations, joined->deviation_count, sizeof kind);
    if (!grown)
        return false;
    joined->deviations = grown;
    grown[joined->deviation_count] = kind;
    return rangeset_add(&grown[joined->deviation_count++].ranks, rank, rank);
}

/* `forgone` holds the hosts that only other ranks reach by its method. */
static bool judge_link(struct host_reports *joined, int rank, const struct connmap_link *own,
                       const struct connmap_link *forgone)
{
    struct rangeset hosts = {0};
    bool ok = rangeset_add_intersection(&hosts, &own->to, &forgone->to);
    int on_host = rangeset_contains(&hosts, joined->host);
    struct deviation kind = {.method = own->method, .forgone = forgone->method};
    ok = ok && (rangeset_size(&hosts) == on_host || note_deviation(joined, kind, rank));
    kind.is_on_host = true;
    ok = ok && (!on_host || note_deviation(joined, kind, rank));
    rangeset_clear(&hosts);
    return ok;
}

static bool judge_against(struct host_reports *joined, int rank, const struct connmap_row *own,
                          const struct connmap_link *of_host)
{
    const struct connmap_link *shared = connmap_find_link(own, of_host->method);
    struct connmap_link forgone = {.method = of_host->method};
    bool ok = rangeset_add_difference(&forgone.to, &of_host->to,
                                      shared ? &shared->to : &(struct rangeset){0});
    for (int i = 0; ok && i < own->link_count; i++)
        if (own->links[i].method != &method_unknown)
            ok = judge_link(joined, rank, &own->links[i], &forgone);
    rangeset_clear(&forgone.to);
    return ok;
}

bool reports_judge_rank(struct host_reports *joined, int rank, const char *report)
{
    struct connmap_row own = {0};
    bool ok = add_report((struct destination){&joined->methods, &own, joined->host_count}, report);
    for (int i = 0; ok && i < joined->row.link_count; i++)
        if (joined->row.links[i].method != &method_unknown)
            ok = judge_against(joined, rank, &own, &joined->row.links[i]);
    connmap_clear_row(&own);
    return ok;
}

bool reports_cut(struct host_reports *joined)
{
    bool is_cut = false;
    for (int i = 0; i < joined->row.link_count; i++) {
        struct rangeset *to = &joined->row.links[i].to;
        if (to->count <= MOST_RANGES)
            continue;
        bool is_within = rangeset_contains(to, joined->host);
        to->count = MOST_RANGES;
        if (is_within && !rangeset_contains(to, joined->host))
            to->ranges[MOST_RANGES - 1] = (struct range){joined->host, joined->host};
        is_cut = true;
    }
    return is_cut;
}

void reports_print(const struct host_reports *joined, struct text *text)
{
    for (int i = 0; i < joined->row.link_count; i++) {
        rangeset_print(&joined->row.links[i].to, text);
        text_append(text, "\t");
        method_print_line(joined->row.links[i].method, text);
    }
}

void reports_clear(struct host_reports *joined)
{
    for (int i = 0; i < joined->deviation_count; i++)
        rangeset_clear(&joined->deviations[i].ranks);
    free(joined->deviations);
    connmap_clear_row(&joined->row);
    method_table_clear(&joined->methods);
}
