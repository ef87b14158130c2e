/* What became of a job's time. Seconds are those of the mean rank, so they add up to the job's. */
#ifndef PVARIUM_VIEWS_REPORT_TIME_SPLIT_H
#define PVARIUM_VIEWS_REPORT_TIME_SPLIT_H

#include "profile/dump/dump.h"
#include "profile/efficiency.h"

struct time_split {
    bool is_known;
    bool has_waiting; /* Older dumps lack it, and then all time in MPI is in `transfer`. */
    struct efficiency efficiency;
    double seconds; /* that were counted */
    double useful, polling, waiting, transfer;

    /* Of waiting and polling, what is too long to be the ups and downs of a message's cost. */
    double lateness;
    double imbalance; /* what the job would gain if all ranks were as busy as the mean one */
};

/* Of the region, if the report is of one. */
struct time_split time_split_of(const struct dump *dump);

/* Sets the key "efficiency" of `object`, if it is known. */
void time_split_set_efficiency(const struct time_split *split, json_t *object);

/* That of a call site, over all its ranks. */
double site_lateness(const json_t *site);

/* The one with the most of it, or NULL. */
const json_t *time_split_latest_site(const struct dump *dump);

#endif
