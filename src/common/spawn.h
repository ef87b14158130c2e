/* Runs a helper program that the application cannot see as its child: it gets no SIGCHLD, its wait
 * finds nothing, no handler of pthread_atfork runs, and none of its descriptors is taken. */
#ifndef PVARIUM_COMMON_SPAWN_H
#define PVARIUM_COMMON_SPAWN_H

#include "common/buffer.h"

/* Gives the helper `input` on standard input, and waits for it. It inherits neither LD_PRELOAD nor
 * a stream that the program has replaced. Returns its exit status, or -1 with the reason in `error`
 * if it did not come to one. */
int spawn_unseen(char *const *argv, struct bytes input, struct text *error);

/* Starts a program in a session of its own, with all signals blocked and `input` as its standard
 * input. It is nobody's child here, and is not waited for. */
bool spawn_detached(char *const *argv, int input, struct text *error);

/* Closes all descriptors from that one on. */
void spawn_close_from(int first);

#endif
