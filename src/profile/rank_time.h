/* How one rank spent its time, and how long it waited for the others. All in seconds. */
#ifndef PVARIUM_PROFILE_RANK_TIME_H
#define PVARIUM_PROFILE_RANK_TIME_H

#include "profile/efficiency.h"
#include "profile/rank_values.h"

struct rank_time {
    double elapsed, paused;
    double in_mpi, in_files; /* the first is negative if it is not known */
    double polling;          /* between tests, so outside MPI */
    bool is_counting;        /* at the end */
};

struct rank_time rank_time_of(const struct rank_values *values);

/* For a snapshot, where `until` is the time of the newest rank's. This rank has been in `function`
 * for `under_way`, or that is "". `not_added` is its pvar time_under_way. */
void rank_time_extend(struct rank_time *time, double until, const char *function, double under_way,
                      double not_added);

/* The most that any rank has. */
struct job_time {
    double elapsed, counted;
};

struct job_time job_time_of(struct rank_time time);
void job_time_join(struct job_time *job, struct job_time other);

/* In MPI_Finalize, for the last rank to come. */
double rank_time_in_finalize(struct rank_time time, struct job_time job);

/* In MPI but not for files, polling, and in MPI_Finalize. For a rank that paused, it is the same
 * share of the job as of its counted time. NAN if the rank counted too little to be compared with
 * the others. */
double rank_time_waiting(struct rank_time time, struct job_time job);

/* Within the job's counted time. It is none where that would be NaN. */
struct useful_time rank_time_useful(struct rank_time time, struct job_time job);

#endif
