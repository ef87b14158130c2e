/* How long each rank was in MPI, with its wait for the last one in MPI_Finalize, or with the
 * calls that a snapshot found under way. */
#ifndef PVARIUM_REPORT_WAITING_H
#define PVARIUM_REPORT_WAITING_H

#include "reader/dump.h"

enum waiting_kind {
    WAITING_IN_ANY_CALL,
    WAITING_FOR_RANKS /* not for files, and only where all ranks counted alike */
};

/* Seconds by rank, negative where they are unknown. For the caller to free. NULL if the dump has no
 * such times. */
double *waiting_by_rank(const struct dump *dump, enum waiting_kind kind);

/* The time of the rank that ran longest. */
double waiting_job_seconds(const struct dump *dump);

#endif
