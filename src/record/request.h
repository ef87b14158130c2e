/* What pvarium set asks of a job's ranks. Requests are numbered from 0 with no gap. Each is the
 * text of a symbolic link, which appears whole and can be read without a descriptor. */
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

/* `job` is the job's directory. Returns 0 or an errno value. */
int request_post(int job, const struct request *request);

/* Reads on from the request with the number `next`, and returns whether there was a sound one. */
bool request_read_next(const char *job_path, int *next, struct request *request);

#endif
