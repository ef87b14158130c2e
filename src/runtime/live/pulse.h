/* What a rank is doing: the calls that it is in, and its rates over the last second or so. */
#ifndef PVARIUM_RUNTIME_LIVE_PULSE_H
#define PVARIUM_RUNTIME_LIVE_PULSE_H

#include "runtime/live/pvar_values.h"

struct pulse_figures {
    double seconds; /* since MPI_Init */
    double in_mpi, messages, bytes, collectives;
};

/* Start from zero. */
struct pulse {
    struct pulse_figures base, rates;
    double last_in_mpi, active_seconds;
};

/* `values` were read at `read_seconds`, which is before `seconds` if the rank is known to be still
 * in the same calls. Adds "calls" and "pulse" to a snapshot, as json_put does. */
void pulse_put(json_t **snapshot, struct pulse *pulse, const struct pvar_values *values,
               double read_seconds, double seconds);

#endif
