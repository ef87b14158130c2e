/* What this rank publishes about itself. */
#ifndef PVARIUM_RUNTIME_LIVE_SNAPSHOT_H
#define PVARIUM_RUNTIME_LIVE_SNAPSHOT_H

#include "runtime/live/cvar_values.h"
#include "runtime/live/descriptions.h"
#include "runtime/live/journal.h"
#include "runtime/live/place.h"
#include "runtime/live/pulse.h"
#include "runtime/recorder/recording.h"

struct snapshot {
    struct recording *recording; /* NULL once it is frozen, when MPI_T is not used any more */
    struct journal *journal;
    int rank, ranks;
    bool is_ending;
    json_t *facts; /* the members that never change */
    struct descriptions pvar_descriptions, cvar_descriptions;
    struct pvar_values pvars;
    struct cvar_values cvars;
    json_t *contacts;
    double read_seconds, next_walk;
    struct pulse pulse;
    unsigned read_version, written_version; /* of the journal */
    json_t *changes;                        /* the journal at `read_version` */
};

/* On the application's thread. Returns false when out of memory, and still has to be cleared. */
bool snapshot_prepare(struct snapshot *snapshot, struct recording *recording,
                      struct journal *journal, int rank, int ranks);

void snapshot_read(struct snapshot *snapshot, bool may_call_libraries);
void snapshot_write(struct snapshot *snapshot, struct place *place, int job);

void snapshot_clear(struct snapshot *snapshot);

#endif
