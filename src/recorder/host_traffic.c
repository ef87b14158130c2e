#include "recorder/host_traffic.h"

#include "client/json_values.h"
#include "reader/flows.h"
#include "recorder/host_record.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Up to 256 hosts have a full matrix, and any number have room for a 27-point stencil. */
    CELLS_OF_FULL_MATRIX = 256 * 256,
    FEWEST_CELLS_KEPT = 32
};

struct cell {
    json_int_t to, count, bytes;
};

struct row {
    struct cell *cells; /* NULL when out of memory */
    size_t length;
};

static struct row row_with_room(size_t length)
{
    return (struct row){calloc(length + 1, sizeof(struct cell)), 0};
}

static const json_t *row_in(const json_t *record, int flow)
{
    return json_object_get(json_object_get(record, "traffic"), traffic_flows[flow].key);
}

static size_t length_of(const json_t *json)
{
    return json_array_size(json_object_get(json, "to"));
}

static void append_cells(struct row *row, const json_t *json)
{
    const json_t *to = json_object_get(json, "to"), *count = json_object_get(json, "count"),
                 *bytes = json_object_get(json, "bytes");
    for (size_t i = 0; row->cells && i < json_array_size(to); i++)
        row->cells[row->length++] = (struct cell){json_integer_value(json_array_get(to, i)),
                                                  json_integer_value(json_array_get(count, i)),
                                                  json_integer_value(json_array_get(bytes, i))};
}

static void add_cell(struct cell *sum, struct cell cell)
{
    sum->count += cell.count;
    sum->bytes += cell.bytes;
}

static int order_by_host(const void *a, const void *b)
{
    return (int)(((const struct cell *)a)->to - ((const struct cell *)b)->to);
}

static int order_heaviest_first(const void *left, const void *right)
{
    const struct cell *a = left, *b = right;
    if (a->bytes != b->bytes)
        return a->bytes < b->bytes ? 1 : -1;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : order_by_host(a, b);
}

/* Frees the row, whose cells may come in any order and name a host more than once. */
static json_t *row_to_json(struct row row, json_int_t from)
{
    if (!row.cells)
        return NULL;
    qsort(row.cells, row.length, sizeof *row.cells, order_by_host);
    json_t *to = json_array(), *count = json_array(), *bytes = json_array();
    for (size_t i = 0; i < row.length;) {
        struct cell sum = {.to = row.cells[i].to};
        while (i < row.length && row.cells[i].to == sum.to)
            add_cell(&sum, row.cells[i++]);
        json_push(&to, json_integer(sum.to));
        json_push(&count, json_integer(sum.count));
        json_push(&bytes, json_integer(sum.bytes));
    }
    free(row.cells);
    json_t *json = json_pack("{s:I}", "from", from);
    json_put(&json, "to", to);
    json_put(&json, "count", count);
    json_put(&json, "bytes", bytes);
    return json;
}

/* Takes `json` over. */
static void put_row(json_t **record, int flow, json_t *json)
{
    if (!json_object_get(*record, "traffic"))
        json_put(record, "traffic", json_object());
    if (json_object_set_new(json_object_get(*record, "traffic"), traffic_flows[flow].key, json) !=
        0)
        json_drop(record);
}

void host_traffic_add_pairs(json_t **record, const json_t *traffic, const int *host_of)
{
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        const json_t *pairs = json_object_get(traffic, traffic_flows[flow].key), *pair;
        if (json_array_size(pairs) == 0)
            continue;
        struct row row = row_with_room(json_array_size(pairs));
        while (row.cells && (pair = json_array_get(pairs, row.length)))
            row.cells[row.length++] =
                (struct cell){host_of[json_integer_at(pair, "to")], json_integer_at(pair, "count"),
                              json_integer_at(pair, "bytes")};
        put_row(record, flow, row_to_json(row, json_integer_at(*record, "host")));
    }
}

void host_traffic_merge(json_t **record, const json_t *later)
{
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        const json_t *known = row_in(*record, flow), *added = row_in(later, flow);
        if (!added)
            continue;
        struct row row = row_with_room(length_of(known) + length_of(added));
        append_cells(&row, known);
        append_cells(&row, added);
        put_row(record, flow, row_to_json(row, json_integer_at(later, "host")));
    }
}

static json_t *heaviest_of(const json_t *json, size_t kept)
{
    struct row row = row_with_room(length_of(json));
    if (!row.cells)
        return NULL;
    append_cells(&row, json);
    qsort(row.cells, row.length, sizeof *row.cells, order_heaviest_first);
    struct cell others = {0};
    for (; row.length > kept; row.length--)
        add_cell(&others, row.cells[row.length - 1]);
    json_t *heaviest = row_to_json(row, json_integer_at(json, "from"));
    json_put(&heaviest, "others",
             json_pack("{s:i, s:I, s:I}", "hosts", (int)(length_of(json) - kept), "count",
                       others.count, "bytes", others.bytes));
    return heaviest;
}

void host_traffic_bound(json_t **record)
{
    size_t hosts = (size_t)MAX(json_integer_at(*record, "hosts"), 1);
    size_t kept = MAX(CELLS_OF_FULL_MATRIX / hosts, FEWEST_CELLS_KEPT);
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++)
        if (length_of(row_in(*record, flow)) > kept)
            put_row(record, flow, heaviest_of(row_in(*record, flow), kept));
}

json_t *host_traffic_section(const json_t *records, int size)
{
    json_t *section = json_pack("{s:b}", "complete", host_records_count_ranks(records) == size);
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        json_t *rows = json_array();
        size_t host;
        const json_t *record;
        json_array_foreach(records, host, record)
            if (row_in(record, flow))
                json_push(&rows, json_incref((json_t *)row_in(record, flow)));
        json_put(&section, traffic_flows[flow].key, rows);
    }
    return section;
}
