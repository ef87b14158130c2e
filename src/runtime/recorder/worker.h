/* A library's callback may wait for its locks for any time. So in a live job each library has a
 * thread for them, on which nobody waits for long. */
#ifndef PVARIUM_RUNTIME_RECORDER_WORKER_H
#define PVARIUM_RUNTIME_RECORDER_WORKER_H

#include "common/bell.h"

#include <stdbool.h>

enum {
    MOST_WORKERS = 16, /* further libraries share them */
    WORK_PATIENCE_MILLISECONDS = 250
};

struct worker;

/* Start from `run`. It must last for good, and has one owner. */
struct work {
    void (*run)(struct work *work);
    const struct worker *worker;
    _Atomic bool is_out;
    struct bell done;
    struct work *next;
};

/* With the MPI_T lock held, and on a thread of the application's, since starting a thread uses the
 * heap. NULL if it cannot be started. */
struct worker *worker_for(const char *provider);

/* NULL past the last. */
struct worker *worker_at(int index);

/* The work must not be out. */
void work_start(struct work *work, struct worker *worker);

/* Returns whether it is done by then. */
bool work_await(struct work *work, unsigned milliseconds);

#endif
