/* Keeps the timeline. A call only compares the time with that of the next edge. */
#ifndef PVARIUM_MODULES_TIMELINE_TIMELINE_H
#define PVARIUM_MODULES_TIMELINE_TIMELINE_H

#include "common/compiler.h"
#include "include/pvarium.h"
#include "modules/timeline/edges.h"

/* Written by timeline.c alone. */
extern HIDDEN struct timeline_due {
    uint64_t cycles, nanoseconds;
} timeline_due;

extern HIDDEN struct timeline_edges timeline_edges;

/* Notes the edges up to the present. `in_mpi` is the total behind mpi_time. */
void timeline_pass_edges(const uint64_t *in_mpi);

/* Before each addition to `in_mpi`, while the call is still on show. */
ALWAYS_INLINE void timeline_note(bool is_in_cycles, uint64_t now, const uint64_t *in_mpi)
{
    if (UNLIKELY(now >=
                 pvarium_load(is_in_cycles ? &timeline_due.cycles : &timeline_due.nanoseconds)))
        timeline_pass_edges(in_mpi);
}

/* For a recording that begins anew. */
void timeline_restart(void);

/* This rank's, up to now. */
void timeline_read(struct timeline_bins *bins);

#endif
