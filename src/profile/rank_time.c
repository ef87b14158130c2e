#include "profile/rank_time.h"

#include "common/array.h"
#include "profile/function_names.h"

#include <math.h>
#include <sys/param.h>

/* A short stretch may be any one phase of the program. */
static const double least_share_of_longest = 0.2, least_seconds_beside_a_pause = 0.25;

struct rank_time rank_time_of(const struct rank_values *values)
{
    double in_mpi = rank_values_seconds(values, "mpi_time"),
           polling = rank_values_seconds(values, "polling_time");
    struct rank_time time = {.elapsed = values->elapsed,
                             .paused = values->paused,
                             .in_mpi = isnan(in_mpi) ? -1 : in_mpi,
                             .polling = polling > 0 ? polling : 0,
                             .is_counting = values->is_counting};
    ARRAY_FOR_EACH(value, values->items, values->count)
        if (text_begins_with(value->variable->name, "mpi_file_") &&
            strcmp(value->variable->var_class, "timer") == 0)
            time.in_files += rank_value_seconds(value);
    return time;
}

void rank_time_extend(struct rank_time *time, double until, const char *function, double under_way,
                      double not_added)
{
    /* Other threads have added some of it. A rank in MPI_Finalize reads its pvars no more. */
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
    double waiting = MAX(MIN(time.in_mpi + time.polling, counted) - time.in_files, 0) + at_end;
    double least = MAX(least_share_of_longest * job.counted, least_seconds_beside_a_pause);
    if (time.in_mpi < 0 || (time.paused > 0 && counted + at_end < least))
        return NAN;
    return time.paused > 0 ? waiting * job.elapsed / (counted + at_end) : waiting;
}

struct useful_time rank_time_useful(struct rank_time time, struct job_time job)
{
    time.in_files = time.polling = 0;
    double lost = rank_time_waiting(time, job);
    if (isnan(lost) || job.elapsed <= 0)
        return (struct useful_time){0};
    double useful = MAX(1 - lost / job.elapsed, 0) * job.counted;
    return (struct useful_time){1, useful, useful, job.counted};
}
