#include "profile/dump/traffic.h"

#include "common/memory.h"
#include "profile/dump/json_values.h"

static struct dump_pair dump_pair_from(const json_t *item)
{
    return (struct dump_pair){(int)json_number_at(item, "from"), (int)json_number_at(item, "to"),
                              json_number_at(item, "count"), json_number_at(item, "bytes")};
}

static struct dump_pairs read_pairs(const json_t *list)
{
    struct dump_pairs flow = {memory_array(json_array_size(list), sizeof *flow.pairs), 0};
    const json_t *pair;
    json_array_foreach(list, flow.count, pair)
        flow.pairs[flow.count] = dump_pair_from(pair);
    return flow;
}

static bool is_host(double number, int hosts)
{
    return number < hosts && number == (int)number;
}

/* Returns what is wrong with it, or NULL. */
static const char *read_row(const json_t *row, int hosts, struct dump_pairs *flow)
{
    const json_t *to = json_object_get(row, "to"), *counts = json_object_get(row, "count"),
                 *bytes = json_object_get(row, "bytes");
    double from = json_number_at(row, "from");
    if (json_array_size(counts) != json_array_size(to) ||
        json_array_size(bytes) != json_array_size(to))
        return "has lists of different lengths";
    for (size_t i = 0; i < json_array_size(to); i++) {
        double host = json_number_value(json_array_get(to, i));
        if (!is_host(from, hosts) || !is_host(host, hosts))
            return "names a host that connections.hosts lacks";
        flow->pairs[flow->count++] =
            (struct dump_pair){(int)from, (int)host, json_number_value(json_array_get(counts, i)),
                               json_number_value(json_array_get(bytes, i))};
    }
    return NULL;
}

static bool read_rows(const json_t *rows, int hosts, int flow, struct dump_traffic *traffic,
                      struct text *error)
{
    size_t index, count = 0;
    const json_t *row;
    json_array_foreach(rows, index, row)
        count += json_array_size(json_object_get(row, "to"));
    traffic->flows[flow].pairs = memory_array(count, sizeof(struct dump_pair));
    json_array_foreach(rows, index, row) {
        const char *fault = read_row(row, hosts, &traffic->flows[flow]);
        if (fault) {
            text_append(error, "traffic_by_host.%s[%zu] %s", traffic_flows[flow].key, index, fault);
            return false;
        }
        traffic->unlisted_pairs += json_number_at(json_object_get(row, "others"), "hosts");
        traffic->unlisted_bytes += json_number_at(json_object_get(row, "others"), "bytes");
    }
    return true;
}

static int order_pairs(const void *left, const void *right)
{
    const struct dump_pair *a = left, *b = right;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

/* Returns one that occurs twice, or NULL. */
static const struct dump_pair *sort_pairs(const struct dump_pairs *flow)
{
    qsort(flow->pairs, flow->count, sizeof *flow->pairs, order_pairs);
    for (size_t i = 1; i < flow->count; i++)
        if (order_pairs(&flow->pairs[i - 1], &flow->pairs[i]) == 0)
            return &flow->pairs[i];
    return NULL;
}

bool dump_traffic_read(const json_t *root, int hosts, struct dump_traffic *traffic,
                       struct text *error)
{
    const json_t *by_host = json_object_get(root, "traffic_by_host");
    traffic->is_partial =
        json_is_false(json_object_get(json_object_get(root, "snapshot"), "traffic_complete")) ||
        (json_is_true_at(json_object_get(root, "condensed"), "traffic") &&
         !json_is_true_at(by_host, "complete"));
    traffic->is_by_host = by_host && !json_object_get(root, "traffic");
    const char *key = traffic->is_by_host ? "traffic_by_host" : "traffic";
    for (int flow = 0; flow < FLOWS; flow++) {
        const json_t *list = json_object_get(json_object_get(root, key), traffic_flows[flow].key);
        if (!traffic->is_by_host)
            traffic->flows[flow] = read_pairs(list);
        else if (!read_rows(list, hosts, flow, traffic, error))
            return false;
        const struct dump_pair *twin = sort_pairs(&traffic->flows[flow]);
        if (twin) {
            text_append(error, "%s.%s lists the pair from %d to %d twice", key,
                        traffic_flows[flow].key, twin->from, twin->to);
            return false;
        }
    }
    return true;
}

void dump_traffic_clear(struct dump_traffic *traffic)
{
    for (int flow = 0; flow < FLOWS; flow++)
        free(traffic->flows[flow].pairs);
}
