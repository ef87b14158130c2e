#include "profile/dump/dump.h"

#include "common/array.h"
#include "common/memory.h"
#include "mpit/registry/labels.h"
#include "profile/dump/connections.h"
#include "profile/dump/dump_file.h"
#include "profile/dump/json_values.h"
#include "profile/dump/shape.h"
#include "profile/dump/values.h"

struct host_span {
    struct range ranks;
    int host;
};

int dump_order_variables(const json_t *a, const json_t *b)
{
    int order = strcmp(json_string_at(a, "name"), json_string_at(b, "name"));
    return order ? order : strcmp(json_string_at(a, "class"), json_string_at(b, "class"));
}

static int order_variables(const void *a, const void *b)
{
    return dump_order_variables(*(json_t *const *)a, *(json_t *const *)b);
}

static bool sort_variables(json_t *root, const char *key, struct text *error)
{
    json_t *list = json_object_get(root, key);
    values_sort(list, order_variables);
    for (size_t i = 1; i < json_array_size(list); i++) {
        const json_t *variable = json_array_get(list, i);
        if (dump_order_variables(json_array_get(list, i - 1), variable) == 0) {
            text_append(error, "%s lists %.100s twice", key, json_string_at(variable, "name"));
            return false;
        }
    }
    return true;
}

static int order_spans(const void *left, const void *right)
{
    const struct host_span *a = left, *b = right;
    return a->ranks.first != b->ranks.first ? a->ranks.first - b->ranks.first : a->host - b->host;
}

static void index_hosts(struct dump *dump)
{
    for (int host = 0; host < dump->map.host_count; host++) {
        const struct rangeset *ranks = &dump->map.rows[host].ranks;
        for (int i = 0; i < ranks->count; i++) {
            dump->spans =
                memory_require(array_grow(dump->spans, dump->span_count, sizeof *dump->spans));
            dump->spans[dump->span_count++] = (struct host_span){ranks->ranges[i], host};
        }
    }
    if (dump->spans)
        qsort(dump->spans, (size_t)dump->span_count, sizeof *dump->spans, order_spans);
}

static bool read_job(struct dump *dump, struct text *error)
{
    dump->job = json_object_get(dump->root, "job");
    dump->pvars = json_object_get(dump->root, "pvars");
    dump->cvars = json_object_get(dump->root, "cvars");
    dump->ranks = (int)json_number_at(dump->job, "ranks");
    index_hosts(dump);
    return sort_variables(dump->root, "pvars", error) &&
           sort_variables(dump->root, "cvars", error) &&
           dump_traffic_read(dump->root, dump->map.host_count, &dump->traffic, error);
}

/* Older releases gave rank 0's. */
static void take_longest_ranks_time(struct dump *dump)
{
    const json_t *longest = json_object_get(dump_own_pvar(dump, "time_since_init"), "max");
    if (json_number_value(longest) > json_number_at(dump->job, "wall_seconds"))
        memory_check(json_object_set_new(json_object_get(dump->root, "job"), "wall_seconds",
                                         json_real(json_number_value(longest))) == 0);
}

bool dump_take(json_t *root, enum dump_need need, struct dump *dump, struct text *error)
{
    *dump = (struct dump){.root = root};
    const json_t *connections = json_object_get(dump->root, "connections");
    const json_t *hosts = json_object_get(connections, "hosts");
    if (hosts && !json_is_array(hosts)) {
        text_append(error, "connections.hosts must be an array");
        return false;
    }
    if ((need == DUMP_NEEDS_MAP || json_array_size(hosts) > 0) &&
        !connections_read(connections, &dump->map, error))
        return false;
    if (need == DUMP_NEEDS_MAP)
        return true;
    if (!read_job(dump, error))
        return false;
    take_longest_ranks_time(dump);
    return true;
}

bool dump_read(int fd, enum dump_need need, struct dump *dump, struct text *error)
{
    *dump = (struct dump){.root = dump_file_parse(fd, need == DUMP_NEEDS_FIGURES, error)};
    return dump->root && shape_check(dump->root, need != DUMP_NEEDS_MAP, error) &&
           dump_take(dump->root, need, dump, error);
}

void dump_clear(struct dump *dump)
{
    json_decref(dump->root);
    connmap_clear(&dump->map);
    dump_traffic_clear(&dump->traffic);
    free(dump->spans);
}

/* The index of the first variable whose name is not before `name`. */
static size_t first_from(const json_t *list, const char *name)
{
    size_t low = 0, high = json_array_size(list);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(json_string_at(json_array_get(list, middle), "name"), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const json_t *if_named(const json_t *variable, const char *name)
{
    return strcmp(json_string_at(variable, "name"), name) == 0 ? variable : NULL;
}

const json_t *dump_own_pvar(const struct dump *dump, const char *name)
{
    const json_t *pvar;
    size_t index = first_from(dump->pvars, name);
    while ((pvar = if_named(json_array_get(dump->pvars, index++), name)))
        if (provider_is_own(json_string_at(pvar, "provider")))
            break;
    return pvar;
}

const json_t *dump_cvar(const struct dump *dump, const char *name)
{
    return if_named(json_array_get(dump->cvars, first_from(dump->cvars, name)), name);
}

static int order_rank_and_span(const void *rank, const void *span)
{
    const struct range *ranks = &((const struct host_span *)span)->ranks;
    return (*(const int *)rank > ranks->last) - (*(const int *)rank < ranks->first);
}

const char *dump_host_of(const struct dump *dump, int rank)
{
    const struct host_span *span = dump->spans
                                       ? bsearch(&rank, dump->spans, (size_t)dump->span_count,
                                                 sizeof *dump->spans, order_rank_and_span)
                                       : NULL;
    return span ? dump->map.rows[span->host].name : NULL;
}

bool dump_is_complete(const struct dump *dump)
{
    return !json_is_false(json_object_get(dump->job, "complete"));
}

bool dump_is_condensed(const struct dump *dump)
{
    return json_is_true_at(json_object_get(dump->root, "condensed"), "values");
}

struct rangeset dump_ranks_at(const struct dump *dump, const json_t *object, const char *key)
{
    struct rangeset listed = {0}, ranks = {0};
    const struct rangeset all = RANGESET_BELOW(dump->ranks);
    memory_check(rangeset_add_text(&listed, json_string_at(object, key)) &&
                 rangeset_add_intersection(&ranks, &listed, &all));
    rangeset_clear(&listed);
    return ranks;
}

struct rangeset dump_seen_ranks(const struct dump *dump)
{
    const json_t *snapshot = json_object_get(dump->root, "snapshot");
    if (json_object_get(snapshot, "seen"))
        return dump_ranks_at(dump, snapshot, "seen");
    struct rangeset all = {0};
    memory_check(rangeset_add(&all, 0, dump->ranks - 1));
    return all;
}
