#include "recorder/report.h"

#include "client/json_values.h"
#include "client/reading.h"
#include "recorder/communicators_section.h"
#include "recorder/tally.h"
#include "recorder/traffic_section.h"

#include <stdint.h>
#include <stdlib.h>

static json_t *read_communicators(void)
{
    char *list = raw_value_of_pvar("comm_list", MPI_T_PVAR_CLASS_GENERIC, &(int){0});
    uint64_t *unlisted = raw_value_of_pvar("comm_unlisted", MPI_T_PVAR_CLASS_LEVEL, &(int){0});
    json_t *communicators = communicators_of_rank(list, unlisted && *unlisted == 0);
    free(list);
    free(unlisted);
    return communicators;
}

json_t *report_of_rank(json_t *tally, int rank, double seconds)
{
    json_put(&tally, "seconds", json_real(seconds));
    json_put(&tally, "traffic", traffic_section_of_rank(rank));
    json_put(&tally, "communicators", read_communicators());
    return tally;
}

void report_merge(json_t **report, json_t *later)
{
    if (*report && later) {
        if (traffic_section_merge(json_object_get(*report, "traffic"),
                                  json_object_get(later, "traffic")) != 0 ||
            communicators_merge(json_object_get(*report, "communicators"),
                                json_object_get(later, "communicators")) != 0)
            json_drop(report);
        json_put(report, "seconds",
                 json_real(report_rank_seconds(*report) + report_rank_seconds(later)));
    }
    tally_merge(report, later);
}

double report_rank_seconds(const json_t *report)
{
    return json_number_value(json_object_get(report, "seconds"));
}

void report_put_sections(json_t **dump, const json_t *report)
{
    json_t *traffic = json_object_get(report, "traffic");
    json_put(dump, "traffic", traffic ? json_incref(traffic) : traffic_section_empty());
    communicators_section_put(dump, json_object_get(report, "communicators"));
}
