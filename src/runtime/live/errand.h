/* Work that runs a library's callbacks, and so may wait for its locks for any time. It gets a
 * thread of its own, which the owner can leave behind and come back to. */
#ifndef PVARIUM_RUNTIME_LIVE_ERRAND_H
#define PVARIUM_RUNTIME_LIVE_ERRAND_H

#include "runtime/live_interface.h"

#include <jansson.h>
#include <pthread.h>

enum {
    ERRAND_PATIENCE_MILLISECONDS = 250
};

/* Start from the first two members. It must outlive its thread. */
struct errand {
    const struct provider_services *services;
    json_t *(*work)(const json_t *input);
    json_t *input;
    pthread_t thread;
    bool is_out;
};

/* Takes `input` over, which nobody may change any more. False if the last one is still out. */
bool errand_start(struct errand *errand, json_t *input);

/* The result, if one is out and ends in time, and else NULL. */
json_t *errand_collect(struct errand *errand, unsigned milliseconds);

/* Returns whether no thread is out any more. */
bool errand_end(struct errand *errand);

#endif
