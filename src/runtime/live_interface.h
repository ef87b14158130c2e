/* How the provider and the recorder serve each other while a job is live. */
#ifndef PVARIUM_RUNTIME_LIVE_INTERFACE_H
#define PVARIUM_RUNTIME_LIVE_INTERFACE_H

#include "runtime/recorder_interface.h"

#include <stdint.h>

#define LIVE_SYMBOL "pvarium_live"

enum {
    LIVE_MOST_NUMBERS = 128
};

/* What may keep the ranks from changing a cvar between the same two operations. */
enum hazard {
    HAZARD_THREADS = 1,     /* several threads make collectives */
    HAZARD_NONBLOCKING = 2, /* one rank may have started a collective that another has not */
    HAZARD_UNCOUNTED = 4,   /* such calls may have gone unseen */
    HAZARD_CONCURRENT = 8,  /* the thread level allows calls at the same time */
    HAZARD_OUTSIDERS = 16   /* processes of another job take part in collectives */
};

struct provider_services {
    /* For a thread of the recorder's, before it uses MPI_T. */
    void (*adopt_thread)(bool may_call_libraries);
    /* Around each use of the recording. */
    void (*lock_recording)(void), (*unlock_recording)(void);
    /* From any thread. */
    void (*ask_for_meeting)(bool is_wanted);

    /* Only within `start` and `meet`. The first is collective: it replaces each of at most
     * LIVE_MOST_NUMBERS numbers with its least over the ranks. */
    void (*find_least)(int64_t *numbers, int count);
    unsigned (*hazards)(void);

    bool can_meet; /* not where ranks may fail */
};

struct live;

/* All run on the application's thread. */
struct live_interface {
    /* Collective, also without a recording. Returns NULL on all ranks or on none. */
    struct live *(*start)(struct recording *recording, const struct provider_services *services);
    /* Collective: settles the changes of cvars that any rank was asked for. Returns whether it
     * settled any, alike on all ranks. */
    bool (*meet)(struct live *live);
    /* Takes a last snapshot, and lets go of the recording and of MPI_T. */
    void (*conclude)(struct live *live);
    /* After `conclude`. Removes the files. */
    void (*end)(struct live *live);
    /* For a process that exits early. Leaves a last snapshot, unless the steps above follow. */
    void (*abandon)(struct live *live);
};

#endif
