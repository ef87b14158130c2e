/* All that the provider knows of the recorder, which it loads only for a dump or a display. */
#ifndef PVARIUM_RUNTIME_RECORDER_INTERFACE_H
#define PVARIUM_RUNTIME_RECORDER_INTERFACE_H

#include "common/rangeset.h"
#include "common/streams.h"

#include <mpi.h>
#include <stdbool.h>

#define RECORDER_FILE "libpvarium-recorder.so"
#define RECORDER_SYMBOL "pvarium_recorder"

struct recording;

/* The ranks that take a step together. The first of them speaks for all. */
struct participants {
    MPI_Comm comm; /* a private copy of MPI_COMM_WORLD */
    struct rangeset ranks;
    bool may_fail; /* during that step, too */
};

struct recorder_interface {
    /* For the provider to fill in, since the program may have changed them before the loading. */
    struct streams *streams_at_start;
    /* Local. It takes seconds since 1970. Returns NULL on failure, which `finish` accepts. */
    struct recording *(*start)(double process_start);
    /* Local, and one at a time: just after a table is published, and just before one goes. */
    void (*note_publication)(struct recording *recording);
    void (*note_withdrawal)(struct recording *recording, const char *provider);
    /* Collective; frees the recording. Returns false if
     * this rank knows that the dump is not where it was asked for. The first has then said why. */
    bool (*finish)(struct recording *recording, const struct participants *participants);
    /* Collective, with or without a recording. */
    void (*display_map)(const struct participants *participants);
};

#endif
