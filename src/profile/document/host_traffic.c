#include "profile/document/host_traffic.h"

#include "common/json_values.h"
#include "profile/document/host_record.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Up to 256 hosts have a full matrix, and any number have room for a 27-point stencil. */
    CELLS_OF_FULL_MATRIX = 256 * 256,
    FEWEST_CELLS_KEPT = 32
};

static const json_t *row_in(const json_t *record, int flow)
{
    return json_object_get(json_object_get(record, "traffic"), traffic_flows[flow].key);
}

static size_t length_of(const json_t *json)
{
    return json_array_size(json_object_get(json, "to"));
}

/* The cells of both, of which either may be NULL. It has none when out of memory. */
static struct traffic_row read_rows(const json_t *one, const json_t *other)
{
    struct traffic_row row = {
        calloc(length_of(one) + length_of(other) + 1, sizeof(struct traffic_cell)), 0};
    const json_t *both[] = {one, other};
    for (int which = 0; row.cells && which < 2; which++) {
        const json_t *to = json_object_get(both[which], "to"),
                     *count = json_object_get(both[which], "count"),
                     *bytes = json_object_get(both[which], "bytes");
        for (size_t i = 0; i < json_array_size(to); i++)
            row.cells[row.length++] =
                (struct traffic_cell){(int)json_integer_value(json_array_get(to, i)),
                                      (uint64_t)json_integer_value(json_array_get(count, i)),
                                      (uint64_t)json_integer_value(json_array_get(bytes, i))};
    }
    return row;
}

static json_t *row_to_json(const struct traffic_row *row, const json_t *record)
{
    json_t *to = row->cells ? json_array() : NULL, *count = json_array(), *bytes = json_array();
    for (size_t i = 0; row->cells && i < row->length; i++) {
        json_push(&to, json_integer(row->cells[i].to));
        json_push(&count, json_from_unsigned(row->cells[i].count, false));
        json_push(&bytes, json_from_unsigned(row->cells[i].bytes, false));
    }
    json_t *json = json_pack("{s:I}", "from", json_integer_at(record, "host"));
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

void host_traffic_add_rank(json_t **record, struct traffic_rows *rows, const int *host_of)
{
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        struct traffic_row *row = &rows->of_flow[flow];
        for (size_t i = 0; i < row->length; i++)
            row->cells[i].to = host_of[row->cells[i].to];
        traffic_row_tidy(row);
        if (row->length > 0)
            put_row(record, flow, row_to_json(row, *record));
    }
}

void host_traffic_merge(json_t **record, const json_t *later)
{
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        if (!row_in(later, flow))
            continue;
        struct traffic_row row = read_rows(row_in(*record, flow), row_in(later, flow));
        traffic_row_tidy(&row);
        put_row(record, flow, row_to_json(&row, later));
        free(row.cells);
    }
}

void host_traffic_bound(json_t **record)
{
    size_t hosts = (size_t)MAX(json_integer_at(*record, "hosts"), 1);
    size_t kept = MAX(CELLS_OF_FULL_MATRIX / hosts, FEWEST_CELLS_KEPT);
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        size_t length = length_of(row_in(*record, flow));
        if (length <= kept)
            continue;
        struct traffic_row row = read_rows(row_in(*record, flow), NULL);
        struct traffic_cell others =
            traffic_row_keep_heaviest(&row, kept, (int)json_integer_at(*record, "host"));
        json_t *heaviest = row_to_json(&row, *record);
        json_put(&heaviest, "others",
                 json_pack("{s:i, s:I, s:I}", "hosts", (int)(length - kept), "count",
                           (json_int_t)others.count, "bytes", (json_int_t)others.bytes));
        put_row(record, flow, heaviest);
        free(row.cells);
    }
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
