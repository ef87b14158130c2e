#include "profile/document/host_record.h"

#include "common/json_values.h"
#include "profile/connmap/reports.h"
#include "profile/document/host_traffic.h"
#include "profile/document/tally.h"

#include <stdlib.h>

const char *const host_record_pvars[] = {
    "map_hosts", "map_host", "map_host_name", "map_host_ranks", "map_layer", "map_links", NULL};

static json_t *text_or(json_t *value, const char *otherwise)
{
    return json_is_string(value) ? json_incref(value) : json_string(otherwise);
}

json_t *host_record_of_rank(const json_t *tally, int rank)
{
    json_t *host = tally_pvar_value(tally, "generic map_host", rank);
    json_t *hosts = tally_pvar_value(tally, "generic map_hosts", rank);
    if (!json_is_integer(host) || json_integer_value(host) < 0 ||
        json_integer_value(host) >= json_integer_value(hosts))
        return json_null();
    json_t *record =
        json_pack("{s:O, s:O, s:i, s:[[i, O?]]}", "host", host, "hosts", hosts, "reporters", 1,
                  "reports", rank, tally_pvar_value(tally, "generic map_links", rank));
    json_put(&record, "name",
             text_or(tally_pvar_value(tally, "generic map_host_name", rank), "unknown"));
    json_put(&record, "ranks",
             text_or(tally_pvar_value(tally, "generic map_host_ranks", rank), ""));
    json_put(&record, "layer",
             text_or(tally_pvar_value(tally, "generic map_layer", rank), "unknown"));
    return record;
}

void host_record_merge(json_t **record, json_t *later)
{
    if (!*record || !later) {
        *record = *record ? *record : later;
        return;
    }
    if (json_array_extend(json_object_get(*record, "reports"), json_object_get(later, "reports")) !=
        0)
        json_drop(record);
    json_integer_set(json_object_get(*record, "reporters"),
                     json_integer_at(*record, "reporters") + json_integer_at(later, "reporters"));
    host_traffic_merge(record, later);
    json_decref(later);
}

static json_t *links_to_json(const struct host_reports *joined)
{
    struct text measured = {0};
    reports_print(joined, &measured);
    struct text text = {.data = calloc(measured.length + 1, 1), .size = measured.length + 1};
    if (!text.data)
        return NULL;
    reports_print(joined, &text);
    json_t *links = json_string(text.data);
    free(text.data);
    return links;
}

static json_t *deviations_to_json(const struct host_reports *joined)
{
    json_t *list = json_array();
    for (int i = 0; i < joined->deviation_count; i++) {
        const struct deviation *deviation = &joined->deviations[i];
        json_push(&list,
                  json_pack("{s:o, s:s, s:s, s:b}", "ranks", json_from_rangeset(&deviation->ranks),
                            "method", deviation->method->name, "forgone", deviation->forgone->name,
                            "on_host", deviation->is_on_host));
    }
    return list;
}

static bool join_and_judge(struct host_reports *joined, const json_t *reports)
{
    bool ok = true;
    size_t index;
    const json_t *report;
    json_array_foreach(reports, index, report)
        ok = ok && reports_join(joined, json_string_value(json_array_get(report, 1)));
    json_array_foreach(reports, index, report)
        ok = ok && reports_judge_rank(joined, (int)json_integer_value(json_array_get(report, 0)),
                                      json_string_value(json_array_get(report, 1)));
    return ok;
}

void host_record_close(json_t **record, bool is_bounded)
{
    const json_t *reports = json_object_get(*record, "reports");
    if (!reports)
        return;
    struct host_reports joined = {.host = (int)json_integer_at(*record, "host"),
                                  .host_count = (int)json_integer_at(*record, "hosts")};
    if (!join_and_judge(&joined, reports))
        json_drop(record);
    json_object_del(*record, "reports");
    if (is_bounded && reports_cut(&joined))
        json_put(record, "cut", json_true());
    json_put(record, "links", links_to_json(&joined));
    if (joined.deviation_count > 0)
        json_put(record, "deviations", deviations_to_json(&joined));
    host_traffic_bound(record);
    reports_clear(&joined);
}

json_t *host_records_by_host(json_t *records, int size, bool is_bounded)
{
    json_int_t hosts = json_integer_at(json_array_get(records, 0), "hosts");
    hosts = hosts < size ? hosts : size;
    json_t **slots = calloc((size_t)hosts + 1, sizeof(json_t *)), *record;
    json_t *by_host = slots ? json_array() : NULL;
    size_t index;
    json_array_foreach(records, index, record) {
        json_int_t host = json_integer_at(record, "host");
        if (!by_host || host >= hosts || json_integer_at(record, "hosts") != hosts)
            continue;
        host_record_merge(&slots[host], json_incref(record));
        if (!slots[host])
            json_drop(&by_host);
    }
    for (json_int_t host = 0; slots && host < hosts; host++) {
        record = slots[host] ? slots[host] : json_null();
        host_record_close(&record, is_bounded);
        json_push(&by_host, record);
    }
    free(slots);
    return by_host;
}

json_int_t host_records_count_ranks(const json_t *records)
{
    json_int_t count = 0;
    size_t index;
    const json_t *record;
    json_array_foreach(records, index, record)
        count += json_integer_at(record, "reporters");
    return count;
}
