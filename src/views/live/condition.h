/* Whether a rank gets on with its work. */
#ifndef PVARIUM_VIEWS_LIVE_CONDITION_H
#define PVARIUM_VIEWS_LIVE_CONDITION_H

#include "views/live/live_job.h"

/* The later, the more likely to be the cause of a hang. */
enum condition {
    CONDITION_FINE,
    CONDITION_STUCK,  /* in one MPI call */
    CONDITION_AWAY,   /* from MPI, while another rank is stuck */
    CONDITION_SILENT, /* alive, but its heartbeat has stopped */
    CONDITION_DEAD
};

/* Fills one for each rank that is seen. A state counts once it has lasted `patience` seconds. */
void condition_judge(const struct live_job *job, double patience, enum condition *conditions);

const char *condition_name(enum condition condition);

#endif
