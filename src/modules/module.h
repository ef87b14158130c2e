/* The half of a module that runs in the job. Every member may be NULL. Its hooks on single calls
 * are not here, since runtime/wrappers composes those at compile time. */
#ifndef PVARIUM_MODULES_MODULE_H
#define PVARIUM_MODULES_MODULE_H

#include "common/layout.h"
#include "common/text.h"
#include "include/pvarium.h"
#include "mpi/team.h"

#include <stdbool.h>

/* What is the same on all ranks of a job, if all have pvarium and know it. */
struct job {
    struct team
        team; /* on a private copy of MPI_COMM_WORLD. At the end, the ranks that are left. */
    int size;
    bool is_spawned, is_live;
    const struct layout *hosts; /* NULL until the transport has started, or if that failed */
    int rank_limit;             /* the first rank's PVARIUM_DUMP_RANKS */
};

static inline bool job_is_condensed(const struct job *job)
{
    return job->size > job->rank_limit;
}

struct module {
    const struct pvarium_table *tables[2];
    enum pvarium_status (*publish)(struct text *error); /* a table that is made at run time */

    /* Collective: in MPI_Init, and in MPI_Finalize before the last sample for a dump. */
    void (*start)(struct job *job);
    void (*end)(const struct job *job);

    /* Encodes what its merge gets. It runs about once a second on the recorder's thread, so it must
     * not call MPI, allocate or open anything. */
    void (*sample)(struct buffer *part);
};

/* A row that several modules' tables repeat, to add to one category. */
#define TRAFFIC_CATEGORY                                                                           \
    PVARIUM_CATEGORY("pvarium_traffic", "pvarium", "The application's communication.")

#endif
