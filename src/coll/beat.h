/* The beat of a job: the blocking barriers and allreduces over all its ranks. Every rank counts the
 * same ones, so all can stop after the same one for a check, which is where a meeting may be held.
 * No rank is inside another blocking collective then, unless several threads make them. */
#ifndef PVARIUM_COLL_BEAT_H
#define PVARIUM_COLL_BEAT_H

#include "host/host.h"
#include "traffic/count.h"

struct beat_hooks {
    /* Collective, like host_find_least. */
    void (*find_least)(int64_t *numbers, int count);
    /* Called on all ranks, with the guard sealed, if any has asked for it. Returns whether it
     * has achieved anything, alike on all ranks. */
    bool (*meet)(void);
};

/* Written by beat.c alone. */
extern HIDDEN bool beat_is_on;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL bool beat_knows_thread;

/* All ranks call each between the same two collectives. */
void beat_start(struct beat_hooks hooks);
void beat_stop(void);

/* From any thread. The wish holds until it is taken back. */
void beat_ask_for_meeting(bool is_wanted);

/* After a barrier, or an allreduce of something, has succeeded. */
void beat_count(MPI_Comm comm);

/* Before the first call of a concurrent thread that may be collective. Waits while a check is under
 * way, so what beat_has_several_threads says in a meeting holds until its end. */
void beat_note_thread(void);
bool beat_has_several_threads(void);

#endif
