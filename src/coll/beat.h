/* The beat of a job: the blocking barriers and allreduces over all its ranks. Every rank counts the
 * same ones, so all can stop after the same one for a check, which is where a meeting may be held.
 * No rank is inside another blocking collective then, unless several threads make them. */
#ifndef PVARIUM_COLL_BEAT_H
#define PVARIUM_COLL_BEAT_H

#include "host/host.h"
#include "host/together.h"
#include "traffic/count.h"
#include "util/compiler.h"

struct beat_hooks {
    /* Collective, like host_find_least. */
    void (*find_least)(int64_t *numbers, int count);
    /* Called on all ranks, with the guard sealed, if any has asked for it. Returns whether it
     * has achieved anything, alike on all ranks. */
    bool (*meet)(void);
};

struct beat_position {
    uint64_t count, next_check;
};

/* Written by this module alone. */
extern HIDDEN struct beat_position beat_position;
extern HIDDEN bool beat_is_on;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL bool beat_knows_thread;

/* All ranks call each between the same two collectives. */
void beat_start(struct beat_hooks hooks);
void beat_stop(void);

/* From any thread. The wish holds until it is taken back. */
void beat_ask_for_meeting(bool is_wanted);

bool beat_holds_all_ranks(MPI_Comm comm);
void beat_catch_up(void);

ALWAYS_INLINE bool beat_is_due(void)
{
    return pvarium_load(&beat_position.count) >= pvarium_load(&beat_position.next_check);
}

/* After a barrier, or an allreduce of something, has succeeded. */
ALWAYS_INLINE void beat_count(bool is_concurrent, MPI_Comm comm)
{
    if (comm != MPI_COMM_WORLD && !beat_holds_all_ranks(comm))
        return;
    count_add(is_concurrent, &beat_position.count, 1);
    if (beat_is_due())
        beat_catch_up();
}

/* Before the first call of a concurrent thread that may be collective. Waits while a check is under
 * way, so what beat_has_several_threads says in a meeting holds until its end. */
void beat_note_thread(void);
bool beat_has_several_threads(void);

#endif
