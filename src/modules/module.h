/* The half of a module that runs in the job. Every member may be NULL. Its hooks on single calls
 * are not here, since runtime/wrappers composes those at compile time. */
#ifndef PVARIUM_MODULES_MODULE_H
#define PVARIUM_MODULES_MODULE_H

#include "common/elf.h"
#include "common/layout.h"
#include "common/text.h"
#include "include/pvarium.h"
#include "mpi/team.h"

#include <stdbool.h>

/* What a rank knows of its job. */
struct job {
    /* On a private copy of MPI_COMM_WORLD. At the end, the ranks that are left. */
    struct team team;
    int rank, size;
    int64_t token; /* tells this run from all others */
    bool is_spawned, dumps, is_live;
    bool has_world; /* MPI_Init has begun it, and not a session */
    /* The ranks are not known to all have pvarium, so each is a team of one and sends nothing. */
    bool is_apart;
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

    /* Collective: in MPI_Init, and in MPI_Finalize before the last sample for a dump. If the ranks
     * are apart, only the first runs, and it runs again if MPI_Init follows a session. */
    void (*start)(struct job *job);
    void (*end)(const struct job *job);

    /* Where the job's time begins and ends: after every `start`, and before every `end`. */
    void (*start_clock)(void), (*stop_clock)(void);

    /* Reads what the recorder's thread must not, about once a second at a sync point. */
    void (*refresh)(void);

    /* For each library that dlopen brings, within elf_visit. */
    void (*note_load)(const struct elf_object *object);

    /* Encodes what its merge gets. It runs about once a second on the recorder's thread, so it must
     * not call MPI, allocate or open anything. */
    void (*sample)(struct buffer *part);
};

/* A row that several modules' tables repeat, to add to one category. */
#define TRAFFIC_CATEGORY                                                                           \
    PVARIUM_CATEGORY("pvarium_traffic", "pvarium", "The application's communication.")

#endif
