/* Adds to mpi_time where threads call MPI at once: the time in which at least one is in a call. */
#ifndef PVARIUM_MODULES_CALLS_OVERLAP_H
#define PVARIUM_MODULES_CALLS_OVERLAP_H

#include <stdint.h>

/* Around each timed call, nested ones too. All times are on the scale of clock_nanoseconds. */
void overlap_enter(uint64_t now);
void overlap_leave(uint64_t now);

/* Around an error handler, which may never return. The second takes what the first gave. */
int overlap_suspend(void);
void overlap_resume(int depth);

#endif
