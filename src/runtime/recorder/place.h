/* The job's id and directory, and this rank's file there. One thread at a time. Trouble costs one
 * warning. */
#ifndef PVARIUM_RUNTIME_RECORDER_PLACE_H
#define PVARIUM_RUNTIME_RECORDER_PLACE_H

#include "modules/module.h"

#include <stdbool.h>

/* Collective. Makes room, finds an id that no other job has on any host, and makes the file. */
void place_take(const struct job *job);

/* The job's directory. */
const char *place_path(void);
const char *place_root(void);
const char *place_id(void);
bool place_has_file(void);

/* Brings the file up to date, with a new sample if `samples`. It opens nothing. Returns false if
 * the file has gone. */
bool place_publish(bool samples);

/* Then makes it anew, on a thread of the application's. Returns whether it could. */
bool place_take_again(void);

/* Removes this rank's file, and the rest if it was the last. */
void place_leave(void);

#endif
