/* How long each rank was in MPI, with the calls that a snapshot found under way. */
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

#endif
