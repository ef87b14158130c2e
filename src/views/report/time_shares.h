/* The parts and the whole of a share of the ranks' time in a finished dump, in seconds. No share
 * passes 100%. */
#ifndef PVARIUM_VIEWS_REPORT_TIME_SHARES_H
#define PVARIUM_VIEWS_REPORT_TIME_SHARES_H

#include "profile/dump/dump.h"

struct time_shares {
    double elapsed, counted, in_mpi; /* summed over the ranks */
    /* Calls of threads or of callbacks have overlapped, so a function's part is an upper bound. */
    bool calls_overlap;
    const json_t *mpi_time, *time_since_init, *time_paused;
};

struct time_shares time_shares_of(const struct dump *dump);

/* The part of a function, whose timer is summed over threads. */
double time_shares_part(const struct time_shares *shares, const json_t *timer);

#endif
