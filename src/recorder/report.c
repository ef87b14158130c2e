#include "recorder/report.h"

#include "client/json_values.h"
#include "recorder/changes_section.h"
#include "recorder/communicators_section.h"
#include "recorder/tally.h"
#include "recorder/traffic_section.h"

json_t *report_of_rank(json_t *tally, const json_t *contacts, json_t *changes, double seconds)
{
    json_put(&tally, "seconds", json_real(seconds));
    json_put(&tally, "traffic", json_incref(json_object_get(contacts, "traffic")));
    json_put(&tally, "communicators", json_incref(json_object_get(contacts, "communicators")));
    json_put(&tally, "changes", changes);
    return tally;
}

void report_merge(json_t **report, json_t *later)
{
    if (*report && later) {
        if (traffic_section_merge(json_object_get(*report, "traffic"),
                                  json_object_get(later, "traffic")) != 0 ||
            communicators_merge(json_object_get(*report, "communicators"),
                                json_object_get(later, "communicators")) != 0 ||
            changes_merge(json_object_get(*report, "changes"), json_object_get(later, "changes")) !=
                0)
            json_drop(report);
        json_put(report, "seconds",
                 json_real(report_rank_seconds(*report) + report_rank_seconds(later)));
    }
    tally_merge(report, later);
}

double report_rank_seconds(const json_t *report)
{
    return json_number_at(report, "seconds");
}

void report_put_sections(json_t **dump, const json_t *report)
{
    json_t *traffic = json_object_get(report, "traffic");
    json_put(dump, "traffic", traffic ? json_incref(traffic) : traffic_section_empty());
    communicators_section_put(dump, json_object_get(report, "communicators"));
    json_put(dump, "changes", changes_section(json_object_get(report, "changes")));
}
