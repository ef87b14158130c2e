#include "profile/connmap/connmap.h"

#include "common/array.h"

bool connmap_init(struct connmap *map, int host_count)
{
    *map = (struct connmap){.on_host = &method_unknown, .off_host = &method_unknown};
    map->rows = calloc((size_t)host_count, sizeof *map->rows);
    map->host_count = map->rows ? host_count : 0;
    return map->host_count == host_count;
}

static void clear_link(struct connmap_link *link)
{
    rangeset_clear(&link->to);
    rangeset_clear(&link->odd_ranks);
}

void connmap_clear_row(struct connmap_row *row)
{
    for (int i = 0; i < row->link_count; i++)
        clear_link(&row->links[i]);
    free(row->links);
    rangeset_clear(&row->ranks);
    free(row->name);
}

void connmap_clear(struct connmap *map)
{
    for (int from = 0; from < map->host_count; from++)
        connmap_clear_row(&map->rows[from]);
    free(map->rows);
    free(map->layer);
    method_table_clear(&map->methods);
}

struct connmap_link *connmap_find_link(const struct connmap_row *row, const struct method *method)
{
    for (int i = 0; i < row->link_count; i++)
        if (row->links[i].method == method)
            return &row->links[i];
    return NULL;
}

struct connmap_link *connmap_link(struct connmap_row *row, const struct method *method)
{
    struct connmap_link *link = connmap_find_link(row, method);
    if (link || !method)
        return link;
    struct connmap_link *grown = array_grow(row->links, row->link_count, sizeof *grown);
    if (!grown)
        return NULL;
    row->links = grown;
    grown[row->link_count] = (struct connmap_link){.method = method};
    return &grown[row->link_count++];
}

const struct connmap_link *connmap_find_tcp_within(const struct connmap *map, int host)
{
    const struct connmap_row *row = &map->rows[host];
    for (int i = 0; i < row->link_count; i++)
        if (method_is_tcp(row->links[i].method) && rangeset_contains(&row->links[i].to, host))
            return &row->links[i];
    return NULL;
}

bool connmap_reaches(const struct connmap_row *row, const struct method *method, int to)
{
    const struct connmap_link *link = connmap_find_link(row, method);
    return link && rangeset_contains(&link->to, to);
}

bool connmap_connect(struct connmap_row *row, const struct method *method, int first, int last)
{
    struct connmap_link *link = connmap_link(row, method);
    return link && rangeset_add(&link->to, first, last);
}

static int compare_links(const void *a, const void *b)
{
    return method_compare(((const struct connmap_link *)a)->method,
                          ((const struct connmap_link *)b)->method);
}

static void tidy_links(struct connmap_row *row)
{
    int kept = 0;
    for (int i = 0; i < row->link_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes a link for NULL */
        if (row->links[i].to.count > 0)
            row->links[kept++] = row->links[i];
        else
            clear_link(&row->links[i]);
    }
    row->link_count = kept;
    qsort(row->links, (size_t)kept, sizeof *row->links, compare_links);
}

static bool settle_row(struct connmap_row *row, int host_count)
{
    struct connmap_link *unused = connmap_link(row, &method_unused);
    if (!unused || !rangeset_add(&unused->to, 0, host_count - 1))
        return false;
    struct connmap_link *unknown = connmap_find_link(row, &method_unknown);
    struct rangeset known = {0};
    bool ok = true;
    for (int i = 0; ok && i < row->link_count; i++)
        if (&row->links[i] != unused && &row->links[i] != unknown)
            ok = rangeset_add_all(&known, &row->links[i].to);
    ok = ok && rangeset_remove_all(&unused->to, &known);
    if (ok && unknown)
        ok = rangeset_remove_all(&unknown->to, &known) &&
             rangeset_remove_all(&unused->to, &unknown->to);
    rangeset_clear(&known);
    tidy_links(row);
    return ok;
}

bool connmap_settle(struct connmap *map)
{
    for (int from = 0; from < map->host_count; from++)
        if (!settle_row(&map->rows[from], map->host_count))
            return false;
    return true;
}

static int compare_uses(const void *a, const void *b)
{
    return method_compare(((const struct method_use *)a)->method,
                          ((const struct method_use *)b)->method);
}

struct method_use *connmap_count_methods(const struct connmap *map, int *count)
{
    int known = method_table_size(&map->methods);
    struct method_use *uses = calloc((size_t)known, sizeof *uses);
    if (!uses)
        return NULL;
    uses[method_unused.number].method = &method_unused;
    for (int from = 0; from < map->host_count; from++) {
        for (int i = 0; i < map->rows[from].link_count; i++) {
            const struct connmap_link *link = &map->rows[from].links[i];
            struct method_use *use = &uses[link->method->number];
            int own = rangeset_contains(&link->to, from);
            use->method = link->method;
            use->on_host_pairs += own;
            use->off_host_pairs += rangeset_size(&link->to) - own;
        }
    }
    *count = 0;
    for (int number = 0; number < known; number++)
        if (uses[number].method)
            uses[(*count)++] = uses[number];
    qsort(uses, (size_t)*count, sizeof *uses, compare_uses);
    return uses;
}
