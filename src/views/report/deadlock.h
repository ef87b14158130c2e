/* Finds ranks that wait for each other, by the calls of a snapshot. In doubt, a rank can go on. */
#ifndef PVARIUM_VIEWS_REPORT_DEADLOCK_H
#define PVARIUM_VIEWS_REPORT_DEADLOCK_H

#include <jansson.h>
#include <stdbool.h>

/* Its JSON is borrowed from the calls. */
struct deadlock {
    int ranks;
    struct blocked_rank {
        const json_t *call; /* NULL if it may go on */
        int waits_for;      /* one of those that it needs */
        int place;          /* in the cycle, from 1 on, or 0 */
    } * of_rank;
    int first; /* in the cycle, or -1 if there is no deadlock */
};

struct deadlock_input {
    const json_t *calls;
    int ranks;
    double largest_message; /* in bytes. It may be what a rank is still moving. */
    double patience;        /* seconds in a call, beside that, until a rank counts as blocked */
};

enum {
    DEADLOCK_PATIENCE = 2
};

/* The caller frees `of_rank`. */
struct deadlock deadlock_find(struct deadlock_input input);

/* What the call waits for: its own function, or the one that posted its request. */
const char *deadlock_operation(const json_t *call);

bool deadlock_is_collective(const json_t *call);

#endif
