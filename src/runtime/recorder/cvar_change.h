/* One requested change of a cvar, on this rank. */
#ifndef PVARIUM_RUNTIME_RECORDER_CVAR_CHANGE_H
#define PVARIUM_RUNTIME_RECORDER_CVAR_CHANGE_H

#include "mpit/api/item.h"
#include "record/change.h"
#include "record/request.h"
#include "runtime/recorder/worker.h"

#include <stdbool.h>

/* Zeroed at first, and then used again and again while its work is not out. */
struct cvar_change {
    struct work work;
    struct request request;
    const struct item *cvar; /* NULL if there is none */
    struct worker *worker;   /* of a library's cvar, or NULL */
    enum outcome outcome;
    struct buffer previous, effect;
};

/* Once, in MPI_Init. */
void cvar_change_note_thread_level(int level);

/* Whether the recorder's thread may make it by itself. True if there is no such cvar. */
bool cvar_change_is_local(const struct request *request);

void cvar_change_prepare(struct cvar_change *change, const struct request *request);

/* Each takes a change's `work`, and sets its outcome. The first writes the value. The second writes
 * back what the cvar holds, which does no harm however late it gets through. */
void cvar_change_make(struct work *work);
void cvar_change_rehearse(struct work *work);

/* After it has been made. Returns whether the cvar took its old value. */
bool cvar_change_undo(const struct cvar_change *change);

#endif
