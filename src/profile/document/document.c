#include "profile/document/document.h"

#include "common/json_values.h"
#include "common/schema.h"
#include "profile/document/busy_time.h"
#include "profile/document/changes_section.h"
#include "profile/document/communicators_section.h"
#include "profile/document/connections_section.h"
#include "profile/document/host_record.h"
#include "profile/document/host_traffic.h"
#include "profile/document/variables_section.h"

static json_t *records_by_host(json_t *contribution, int size)
{
    return contribution ? host_records_by_host(json_object_get(contribution, "hosts"), size,
                                               json_object_get(contribution, "census") != NULL)
                        : NULL;
}

json_t *document_connections(json_t *contribution, int size)
{
    json_t *records = records_by_host(contribution, size);
    json_t *connections = connections_section(records, size);
    json_decref(records);
    return connections;
}

static void put_connections_and_traffic(json_t **dump, json_t *contribution, int size)
{
    json_t *records = records_by_host(contribution, size),
           *traffic = json_object_get(contribution, "traffic");
    json_put(dump, "connections", connections_section(records, size));
    if (traffic)
        json_put(dump, "traffic", json_incref(traffic));
    else if (json_array_size(records) > 0)
        json_put(dump, "traffic_by_host", host_traffic_section(records, size));
    json_decref(records);
}

static struct census take_census(const json_t *contribution, int size)
{
    const json_t *part = json_object_get(contribution, "census");
    struct census census = census_create(0, part != NULL);
    census_add_tally(&census, contribution);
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

json_t *document_build(json_t *job, json_t *contribution)
{
    int size = (int)json_integer_at(job, "ranks");
    json_put(&job, "wall_seconds", json_incref(json_object_get(contribution, "longest")));
    json_put(&job, "rank_seconds", json_incref(json_object_get(contribution, "seconds")));
    json_t *dump = json_pack("{s:s}", "schema", DUMP_SCHEMA);
    json_put(&dump, "job", job);
    struct census census = take_census(contribution, size);
    say_what_is_condensed(&dump, &census, !json_object_get(contribution, "traffic"));
    put_connections_and_traffic(&dump, contribution, size);
    communicators_section_put(&dump, json_object_get(contribution, "communicators"));
    json_put(&dump, "changes", changes_section(json_object_get(contribution, "changes")));
    variables_section_put(&dump, &census, contribution, size);
    census_clear(&census);
    return dump;
}
