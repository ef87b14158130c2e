/* What the recorder holds from MPI_Init to MPI_Finalize. */
#ifndef PVARIUM_RUNTIME_RECORDER_RECORDING_H
#define PVARIUM_RUNTIME_RECORDER_RECORDING_H

#include "runtime/recorder/sampler.h"

#include <limits.h>
#include <stdint.h>
#include <time.h>

struct recording {
    struct sampler *sampler; /* or NULL */
    time_t started;
    uint64_t started_nanoseconds;
    bool is_spawned;
    char path[PATH_MAX];
    double replaces_before; /* as in struct older_dumps */
    json_t *changes;        /* from changes_of_rank, once a live job has concluded; else NULL */
};

#endif
