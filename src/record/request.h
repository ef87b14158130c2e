/* What pvarium set asks of a job's ranks. */
#ifndef PVARIUM_RECORD_REQUEST_H
#define PVARIUM_RECORD_REQUEST_H

#include <stdbool.h>
#include <stdint.h>

/* It is flat, so that it can travel between ranks as it is. */
struct request {
    int64_t id; /* positive, and greater for a later one */
    char name[104];
    char value[912]; /* a number in plain decimal, or a string */
};

/* All take the job's directory. The first returns 0 or an errno value. */
int request_post(int job, const struct request *request);
void request_withdraw(int job, int64_t id);

/* Calls `take` for each whole request that `is_known` denies, in no order. */
struct request_taker {
    bool (*is_known)(int64_t id, void *context);
    void (*take)(const struct request *request, void *context);
    void *context;
};
void request_collect(int job, struct request_taker taker);

#endif
