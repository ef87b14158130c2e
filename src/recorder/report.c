#include "recorder/report.h"

#include "client/json_values.h"
#include "recorder/census.h"
#include "recorder/changes_section.h"
#include "recorder/communicators_section.h"
#include "recorder/host_record.h"
#include "recorder/traffic_section.h"

json_t *report_of_rank(int rank, json_t *tally, json_t *communicators, json_t *changes,
                       double seconds)
{
    json_put(&tally, "seconds", json_real(seconds));
    json_put(&tally, "communicators", communicators);
    json_put(&tally, "changes", changes);
    json_put(&tally, "hosts", json_array());
    json_t *record = host_record_of_rank(tally, rank);
    if (!json_is_null(record))
        report_put_host_record(&tally, record);
    return tally;
}

static void merge_censuses(json_t **report, const json_t *later)
{
    const json_t *part = json_object_get(*report, "census");
    if (!part)
        return;
    struct census census = census_create(census_first_rank(part), true);
    census_add_part(&census, part);
    census_add_part(&census, json_object_get(later, "census"));
    json_put(report, "census", census_to_json(&census));
    census_clear(&census);
}

void report_merge(json_t **report, json_t *later)
{
    if (*report && later) {
        json_t *traffic = json_object_get(*report, "traffic");
        if ((traffic && traffic_section_merge(traffic, json_object_get(later, "traffic")) != 0) ||
            json_array_extend(json_object_get(*report, "hosts"), json_object_get(later, "hosts")) !=
                0 ||
            communicators_merge(json_object_get(*report, "communicators"),
                                json_object_get(later, "communicators")) != 0 ||
            changes_merge(json_object_get(*report, "changes"), json_object_get(later, "changes")) !=
                0)
            json_drop(report);
        json_put(report, "seconds",
                 json_real(json_number_at(*report, "seconds") + json_number_at(later, "seconds")));
        merge_censuses(report, later);
    }
    tally_merge(report, later);
}

void report_condense(json_t **report, int first_rank)
{
    struct census census = census_create(first_rank, true);
    census_add_tally(&census, *report);
    json_put(report, "census", census_to_json(&census));
    census_clear(&census);
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++)
        json_object_del(*report, tally_section_keys[section]);
}

json_t *report_take_host_record(json_t *report)
{
    json_t *record = json_incref(json_array_get(json_object_get(report, "hosts"), 0));
    json_array_remove(json_object_get(report, "hosts"), 0);
    return record;
}

void report_put_host_record(json_t **report, json_t *record)
{
    if (json_array_append_new(json_object_get(*report, "hosts"), record) != 0)
        json_drop(report);
}
