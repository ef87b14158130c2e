/* A job's sync points are its blocking barriers and allreduces over all ranks. Every rank counts
 * the same ones, so all can stop after the same one for a check, and commit changes of cvars there.
 * No rank is inside another blocking collective then, unless several threads make them. */
#ifndef PVARIUM_RUNTIME_SYNC_POINT_H
#define PVARIUM_RUNTIME_SYNC_POINT_H

#include "common/compiler.h"
#include "common/count.h"
#include "mpi/pmpi.h"
#include "mpi/team.h"

struct sync_point_position {
    uint64_t count, next_check;
};

/* Written by this module alone. */
extern HIDDEN struct sync_point_position sync_point_position;
extern HIDDEN bool sync_point_is_on;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL bool sync_point_knows_thread;

/* All ranks call each between the same two collectives. `attend` is called in each check, with the
 * guard sealed. It returns whether a commit has achieved anything, alike on all ranks. */
void sync_point_start(struct team team, bool (*attend)(bool is_commit_wanted));
void sync_point_stop(void);

/* From any thread. The wish holds until it is taken back. */
void sync_point_ask_for_commit(bool is_wanted);

bool sync_point_holds_all_ranks(MPI_Comm comm);
void sync_point_catch_up(void);

ALWAYS_INLINE bool sync_point_is_due(void)
{
    return pvarium_load(&sync_point_position.count) >=
           pvarium_load(&sync_point_position.next_check);
}

/* After a barrier, or an allreduce of something, has succeeded. */
ALWAYS_INLINE void sync_point_count(bool is_concurrent, MPI_Comm comm)
{
    if (comm != MPI_COMM_WORLD && !sync_point_holds_all_ranks(comm))
        return;
    count_add(is_concurrent, &sync_point_position.count, 1);
    if (sync_point_is_due())
        sync_point_catch_up();
}

/* Before the first call of a concurrent thread that may be collective. Waits while a check is under
 * way, so what sync_point_has_several_threads says in a commit holds until its end. */
void sync_point_note_thread(void);
bool sync_point_has_several_threads(void);

#endif
