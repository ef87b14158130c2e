#include "profile/document/busy_time.h"

#include "common/json_values.h"

#include <math.h>

#define CLASS "derived"
#define NAME "busy_seconds"

void busy_time_add(json_t **tally, int rank, struct rank_time time, struct job_time job)
{
    job_time_join(&job, job_time_of(time));
    double seconds = job.elapsed - rank_time_waiting(time, job);
    if (!isnan(seconds))
        tally_add_unwanted(tally, CLASS, NAME, rank, json_pack("{s:f}", "value", seconds));
}

void busy_time_put(json_t **condensed, const struct census *census)
{
    const struct census_section *pvars = &census->sections[TALLY_PVARS];
    const json_t *index = json_object_get(pvars->index_by_key, CLASS " " NAME);
    if (!index)
        return;
    json_t *busy = json_object();
    distribution_put(&busy, &pvars->entries[json_integer_value(index)].distribution);
    json_put(condensed, NAME, busy);
}
