#include "document/busy_time.h"

#include "reader/units.h"
#include "traffic/variables.h"
#include "json/json_values.h"

#include <math.h>

#define CLASS "derived"
#define NAME "busy_seconds"

double busy_time_of_rank(const json_t *tally, int rank)
{
    const json_t *elapsed = tally_pvar_value(tally, "generic time_since_init", rank);
    const json_t *in_mpi = tally_pvar_value(tally, "timer mpi_time", rank), *entry;
    const json_t *counting = json_object_get(tally_entries(tally, TALLY_CVARS), " " TRAFFIC_CVAR);
    if (!elapsed || !in_mpi || json_is_false(tally_value_at(counting, rank)))
        return NAN;
    double busy = json_number_value(elapsed) - unit_seconds_of_timer(in_mpi);
    const char *key;
    json_object_foreach(tally_entries(tally, TALLY_PVARS), key, entry)
        if (text_begins_with(key, "timer mpi_file_"))
            busy += unit_seconds_of_timer(tally_value_at(entry, rank));
    return busy;
}

void busy_time_add(json_t **tally, int rank, double seconds)
{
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
