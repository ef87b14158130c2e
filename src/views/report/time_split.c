#include "views/report/time_split.h"

#include "common/array.h"
#include "profile/dump/efficiency_key.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/row_cells.h"
#include "views/report/waiting.h"

#include <math.h>
#include <stdlib.h>

static const double least_late_seconds_per_call = 100e-6;

/* From the least and the sum, which is all that a condensed dump of an older release has. */
static struct useful_time useful_in_condensed(const struct dump *dump)
{
    const json_t *in_mpi = dump_own_pvar(dump, "mpi_time");
    double wall = json_number_at(dump->job, "wall_seconds");
    if (!json_object_get(in_mpi, "min") || figure_named(dump, "time_paused") > 0)
        return (struct useful_time){0};
    return (struct useful_time){
        dump_pvar_spread(in_mpi, dump->ranks).count,
        MAX(json_number_at(dump->job, "rank_seconds") - dump_pvar_figure(in_mpi, "sum"), 0),
        MAX(wall - dump_pvar_figure(in_mpi, "min"), 0), wall};
}

static struct useful_time useful_by_pvars(const struct dump *dump)
{
    struct job_time job;
    struct rank_time *times = waiting_by_rank(dump, &job);
    if (!times)
        return useful_in_condensed(dump);
    struct useful_time useful = {0};
    ARRAY_FOR_EACH(time, times, dump->ranks)
        useful_time_join(&useful, rank_time_useful(*time, job));
    free(times);
    return useful;
}

static struct time_split efficiency_in(const struct dump *dump)
{
    const json_t *stored = json_object_get(dump->region ? dump->region : dump->root, "efficiency");
    if (stored)
        return (struct time_split){.is_known = json_number_at(stored, "seconds") > 0,
                                   .efficiency = efficiency_key_read(stored),
                                   .seconds = json_number_at(stored, "seconds")};
    struct useful_time useful = dump->region ? (struct useful_time){0} : useful_by_pvars(dump);
    return (struct time_split){.is_known = useful_time_is_known(useful) && isfinite(useful.sum),
                               .efficiency = efficiency_of(useful),
                               .seconds = useful.run_time};
}

double site_lateness(const json_t *site)
{
    double waiting = json_number_at(site, "wait_seconds"),
           polling = json_number_at(site, "polling_seconds");
    bool is_late = waiting > json_number_at(site, "seconds") / 2 &&
                   waiting > least_late_seconds_per_call * json_number_at(site, "calls");
    return polling + (is_late || polling > 0 ? waiting : 0);
}

const json_t *time_split_latest_site(const struct dump *dump)
{
    const json_t *latest = NULL, *site;
    size_t index;
    json_array_foreach(report_rows(dump, "call_sites"), index, site)
        latest = site_lateness(site) > site_lateness(latest) ? site : latest;
    return latest;
}

/* What no site has is waiting: MPI_Finalize, and the calls that are under way. */
static void split_by_sites(const struct dump *dump, struct time_split *split)
{
    double in_mpi = split->transfer, transfer = 0, not_late = 0, polling = 0;
    size_t index;
    const json_t *site;
    json_array_foreach(report_rows(dump, "call_sites"), index, site) {
        split->has_waiting |= json_object_get(site, "wait_seconds") != NULL;
        transfer += MAX(json_number_at(site, "seconds") - json_number_at(site, "wait_seconds"), 0);
        polling += json_number_at(site, "polling_seconds");
        not_late += MAX(json_number_at(site, "seconds") + json_number_at(site, "polling_seconds") -
                            site_lateness(site),
                        0);
    }
    split->has_waiting |= json_object_get(dump->root, "efficiency") &&
                          json_array_size(report_rows(dump, "call_sites")) == 0;
    if (!split->has_waiting)
        return;
    double ranks = MAX(report_whole_seconds(dump) / split->seconds, 1);
    split->polling = MIN(polling / ranks, split->useful);
    split->useful -= split->polling;
    split->transfer = MIN(transfer / ranks, in_mpi);
    split->waiting = in_mpi - split->transfer;
    split->lateness = MAX(in_mpi - not_late / ranks, 0) + split->polling;
}

struct time_split time_split_of(const struct dump *dump)
{
    struct time_split split = efficiency_in(dump);
    if (!split.is_known)
        return (struct time_split){0};
    split.useful = split.efficiency.parallel * split.seconds;
    split.transfer = split.seconds - split.useful;
    split_by_sites(dump, &split);
    double wall = json_number_at(dump->job, "wall_seconds");
    struct spread busy = dump->region ? (struct spread){0} : waiting_busy_spread(dump);
    if (busy.count > 1 && wall > 0)
        split.imbalance =
            MIN(MAX(busy.most - busy.mean, 0) / wall * split.seconds, split.seconds - split.useful);
    return split;
}

void time_split_set_efficiency(const struct time_split *split, json_t *object)
{
    efficiency_key_set(
        object,
        (struct useful_time){split->is_known, split->efficiency.parallel * split->seconds,
                             split->efficiency.communication * split->seconds, split->seconds});
}
