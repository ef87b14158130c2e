#include "modules/transport/links.h"

#include "common/array.h"

enum {
    MOST_RANGES = 128
};

struct destination {
    struct method_table *methods;
    struct connmap_row *row;
    int host_count;
};

void links_put_method(struct buffer *links, const struct method *method)
{
    buffer_put_string(links, method->name);
    buffer_put_string(links, method->kind);
    buffer_put_string(links, method->evidence);
}

static struct method take_method(struct cursor *links)
{
    const char *name = cursor_string(links), *kind = cursor_string(links),
               *evidence = cursor_string(links);
    return (struct method){.name = name, .kind = kind, .evidence = evidence};
}

bool links_are_sound(struct bytes links, int host_count)
{
    struct cursor cursor = cursor_over(links);
    while (cursor_has_more(&cursor)) {
        cursor_require(&cursor, *take_method(&cursor).name != '\0');
        struct cursor hosts = cursor_over(cursor_bytes(&cursor));
        while (cursor_has_more(&hosts))
            cursor_range(&hosts, host_count);
        cursor_require(&cursor, !hosts.has_failed);
    }
    return !cursor.has_failed;
}

static bool add_links(struct destination to, struct bytes links)
{
    for (struct cursor cursor = cursor_over(links); cursor_has_more(&cursor);) {
        struct method method = take_method(&cursor);
        struct bytes hosts = cursor_bytes(&cursor);
        if (hosts.size == 0)
            continue;
        struct connmap_link *link = connmap_link(to.row, method_intern(to.methods, method));
        if (!link || !cursor_add_ranges(hosts, to.host_count, &link->to))
            return false;
    }
    return true;
}

bool links_enter(struct connmap *map, int from, struct bytes links)
{
    return add_links((struct destination){&map->methods, &map->rows[from], map->host_count}, links);
}

bool links_join(struct host_links *joined, struct bytes links)
{
    return add_links((struct destination){&joined->methods, &joined->row, joined->host_count},
                     links);
}

static bool note_deviation(struct host_links *joined, struct deviation kind, int rank)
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
static bool judge_link(struct host_links *joined, int rank, const struct connmap_link *own,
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

static bool judge_against(struct host_links *joined, int rank, const struct connmap_row *own,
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

bool links_judge_rank(struct host_links *joined, int rank, struct bytes links)
{
    struct connmap_row own = {0};
    bool ok = add_links((struct destination){&joined->methods, &own, joined->host_count}, links);
    for (int i = 0; ok && i < joined->row.link_count; i++)
        if (joined->row.links[i].method != &method_unknown)
            ok = judge_against(joined, rank, &own, &joined->row.links[i]);
    connmap_clear_row(&own);
    return ok;
}

bool links_cut(struct host_links *joined)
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

void links_put(const struct host_links *joined, struct buffer *links)
{
    for (int i = 0; i < joined->row.link_count; i++) {
        links_put_method(links, joined->row.links[i].method);
        buffer_put_ranges(links, &joined->row.links[i].to);
    }
}

void links_clear(struct host_links *joined)
{
    for (int i = 0; i < joined->deviation_count; i++)
        rangeset_clear(&joined->deviations[i].ranks);
    free(joined->deviations);
    connmap_clear_row(&joined->row);
    method_table_clear(&joined->methods);
}
