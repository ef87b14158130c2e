#include "recorder/document.h"

#include "client/json_values.h"
#include "reader/schema.h"
#include "recorder/busy_time.h"
#include "recorder/changes_section.h"
#include "recorder/communicators_section.h"
#include "recorder/connections_section.h"
#include "recorder/host_record.h"
#include "recorder/host_traffic.h"
#include "recorder/variables_section.h"

static json_t *records_by_host(json_t *report, int size)
{
    return report ? host_records_by_host(json_object_get(report, "hosts"), size,
                                         json_object_get(report, "census") != NULL)
                  : NULL;
}

json_t *document_connections(json_t *report, int size)
{
    json_t *records = records_by_host(report, size);
    json_t *connections = connections_section(records, size);
    json_decref(records);
    return connections;
}

static void put_connections_and_traffic(json_t **dump, json_t *report, int size)
{
    json_t *records = records_by_host(report, size), *traffic = json_object_get(report, "traffic");
    json_put(dump, "connections", connections_section(records, size));
    if (traffic)
        json_put(dump, "traffic", json_incref(traffic));
    else if (json_array_size(records) > 0)
        json_put(dump, "traffic_by_host", host_traffic_section(records, size));
    json_decref(records);
}

static struct census take_census(const json_t *report, int size)
{
    const json_t *part = json_object_get(report, "census");
    struct census census = census_create(0, part != NULL);
    census_add_tally(&census, report);
    census_add_part(&census, part);
    census_close(&census, size);
    return census;
}

static void say_what_is_condensed(json_t **dump, const struct census *census, bool is_by_host)
{
    if (!census->is_condensed && !is_by_host)
        return;
    json_t *condensed =
        json_pack("{s:b, s:b}", "values", census->is_condensed, "traffic", is_by_host);
    busy_time_put(&condensed, census);
    json_put(dump, "condensed", condensed);
}

json_t *document_build(json_t *job, json_t *report)
{
    int size = (int)json_integer_at(job, "ranks");
    json_put(&job, "rank_seconds", json_incref(json_object_get(report, "seconds")));
    json_t *dump = json_pack("{s:s}", "schema", DUMP_SCHEMA);
    json_put(&dump, "job", job);
    struct census census = take_census(report, size);
    say_what_is_condensed(&dump, &census, !json_object_get(report, "traffic"));
    put_connections_and_traffic(&dump, report, size);
    communicators_section_put(&dump, json_object_get(report, "communicators"));
    json_put(&dump, "changes", changes_section(json_object_get(report, "changes")));
    variables_section_put(&dump, &census, report, size);
    census_clear(&census);
    return dump;
}
