/* What the ranks decide together. Each function is collective, and allocates nothing. */
#ifndef PVARIUM_RUNTIME_LIVE_VOTE_H
#define PVARIUM_RUNTIME_LIVE_VOTE_H

#include "runtime/live_interface.h"

#include <string.h>

static inline int64_t vote_least(const struct provider_services *services, int64_t number)
{
    services->find_least(&number, 1);
    return number;
}

static inline bool vote_any(const struct provider_services *services, bool yes)
{
    return vote_least(services, !yes) == 0;
}

/* Gives all ranks the data of those that have it, which must be the same. */
static inline void vote_spread(const struct provider_services *services, void *data, size_t size,
                               bool has_data)
{
    int64_t words[LIVE_MOST_NUMBERS];
    int count = (int)((size + sizeof *words - 1) / sizeof *words);
    for (int i = 0; i < count; i++)
        words[i] = INT64_MAX;
    if (has_data)
        memcpy(words, data, size);
    services->find_least(words, count);
    memcpy(data, words, size);
}

#define VOTE_CAN_SPREAD(type)                                                                      \
    _Static_assert(sizeof(type) <= LIVE_MOST_NUMBERS * sizeof(int64_t), #type " is too large")

#endif
