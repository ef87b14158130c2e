#include "profile/document/rank_time.h"

#include "common/cvar_names.h"
#include "common/json_values.h"
#include "profile/document/function_names.h"
#include "profile/document/tally.h"
#include "profile/dump/units.h"

#include <math.h>
#include <sys/param.h>

/* A short stretch may be any one phase of the program. */
static const double least_share_of_longest = 0.2, least_seconds_beside_a_pause = 0.25;

struct rank_time rank_time_in(const json_t *tally, int rank)
{
    const json_t *in_mpi = tally_pvar_value(tally, "timer mpi_time", rank), *entry;
    const json_t *counting = json_object_get(tally_entries(tally, TALLY_CVARS), " " TRAFFIC_CVAR);
    struct rank_time time = {
        .elapsed = json_number_value(tally_pvar_value(tally, "generic time_since_init", rank)),
        .paused = json_number_value(tally_pvar_value(tally, "generic time_paused", rank)),
        .in_mpi = in_mpi ? unit_seconds_of_timer(in_mpi) : -1,
        .is_counting = !json_is_false(tally_value_at(counting, rank))};
    const char *key;
    json_object_foreach(tally_entries(tally, TALLY_PVARS), key, entry)
        if (text_begins_with(key, "timer mpi_file_"))
            time.in_files += unit_seconds_of_timer(tally_value_at(entry, rank));
    return time;
}

void rank_time_extend(struct rank_time *time, double until, const json_t *call, double not_added)
{
    /* Other threads have added some of it. A rank in MPI_Finalize reads its pvars no more. */
    const char *function = json_string_at(call, "function");
    double under_way = json_number_at(call, "seconds");
    if (strcmp(function, "MPI_Finalize") != 0)
        under_way = MIN(under_way, not_added);
    time->paused += time->is_counting ? 0 : MAX(until - time->elapsed, 0);
    time->elapsed = MAX(until, time->elapsed);
    time->in_mpi += time->in_mpi >= 0 ? under_way : 0;
    time->in_files += function_is_about_files(function) ? under_way : 0;
}

struct job_time job_time_of(struct rank_time time)
{
    return (struct job_time){time.elapsed, MAX(time.elapsed - time.paused, 0)};
}

void job_time_join(struct job_time *job, struct job_time other)
{
    job->elapsed = MAX(job->elapsed, other.elapsed);
    job->counted = MAX(job->counted, other.counted);
}

double rank_time_in_finalize(struct rank_time time, struct job_time job)
{
    return time.is_counting ? MAX(job.elapsed - time.elapsed, 0) : 0;
}

double rank_time_waiting(struct rank_time time, struct job_time job)
{
    double at_end = rank_time_in_finalize(time, job), counted = job_time_of(time).counted;
    double waiting = MAX(MIN(time.in_mpi, counted) - time.in_files, 0) + at_end;
    double least = MAX(least_share_of_longest * job.counted, least_seconds_beside_a_pause);
    if (time.in_mpi < 0 || (time.paused > 0 && counted + at_end < least))
        return NAN;
    return time.paused > 0 ? waiting * job.elapsed / (counted + at_end) : waiting;
}
