/* The efficiencies of the POP model. Useful time is time outside MPI. */
#ifndef PVARIUM_PROFILE_EFFICIENCY_H
#define PVARIUM_PROFILE_EFFICIENCY_H

#include <stdbool.h>
#include <sys/param.h>

/* Of some ranks, in seconds. Zeroed is none. */
struct useful_time {
    double ranks, sum, most;
    double run_time; /* the longest rank's */
};

static inline void useful_time_join(struct useful_time *time, struct useful_time other)
{
    time->ranks += other.ranks;
    time->sum += other.sum;
    time->most = MAX(time->most, other.most);
    time->run_time = MAX(time->run_time, other.run_time);
}

struct efficiency {
    double parallel, load_balance, communication;
};

static inline bool useful_time_is_known(struct useful_time time)
{
    return time.ranks > 0 && time.run_time > 0;
}

/* Ranks that do nothing useful are balanced. */
static inline struct efficiency efficiency_of(struct useful_time time)
{
    double balance =
               time.most > 0 && time.ranks > 0 ? MIN(time.sum / time.ranks / time.most, 1) : 1,
           communication = time.run_time > 0 ? MIN(time.most / time.run_time, 1) : 1;
    return (struct efficiency){balance * communication, balance, communication};
}

#endif
