/* Runs the recorder. */
#ifndef PVARIUM_RUNTIME_DUMP_H
#define PVARIUM_RUNTIME_DUMP_H

#include "mpi/pmpi.h"
#include "runtime/recorder_interface.h"

/* Local, and before anything that may keep this job from leaving a dump. */
void dump_set_older_aside(void);

/* Local. Returns NULL on success, and else the reason. */
const char *dump_load_recorder(void);

/* Call it only if all ranks have loaded the recorder. */
void dump_start(void);

/* For the recorder's live side, after dump_start. The recording may be NULL. */
const void *dump_find_symbol(const char *name);
struct recording *dump_recording(void);
void dump_lock(void);
void dump_unlock(void);

/* Collective. All ranks must have loaded the recorder. */
void dump_display_map(const struct participants *participants);

/* Let a running recorder start a library's new variables, and keep the values of its old ones. */
void dump_note_publication(void);
void dump_note_withdrawal(const char *provider);

/* Collective if dump_start was called, and else nothing. */
void dump_finish(const struct participants *participants);

#endif
