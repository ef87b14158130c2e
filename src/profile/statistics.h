/* The sum, the least and the greatest of a pvar's numbers. Arrays are reduced element by element. A
 * sum is exact for as long as it is a 64-bit integer. */
#ifndef PVARIUM_PROFILE_STATISTICS_H
#define PVARIUM_PROFILE_STATISTICS_H

#include "common/arena.h"
#include "record/reading.h"

#include <stdbool.h>
#include <sys/stat.h>

/* Zeroed, it has seen no number. */
struct statistics {
    struct reduction {
        bool has_any;
        struct number sum, min, max;
    } scalar, *elements;
    int length;
};

/* A reading that so many ranks have. What is no number is passed over. */
void statistics_add(struct statistics *statistics, struct reading reading, int ranks,
                    struct arena *arena);

void statistics_put(struct buffer *buffer, const struct statistics *statistics);
void statistics_merge(struct statistics *statistics, struct cursor *others, struct arena *arena);

#endif
