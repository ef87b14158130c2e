/* Which algorithm a collective takes. Ranks that disagree hang, so the choice is a pure function of
 * values that are equal on all of them. */
#ifndef PVARIUM_MODULES_COLLECTIVES_SELECT_H
#define PVARIUM_MODULES_COLLECTIVES_SELECT_H

#include "modules/collectives/rules.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    DEFAULT_BCAST_SHORT_BYTES = 12288,
    DEFAULT_BCAST_LONG_BYTES = 524288,
    DEFAULT_BCAST_MIN_RANKS = 8
};

/* The settings as they bear on one collective. */
struct plan_settings {
    enum algorithm forced; /* auto, host, flat, or one of the collective's own */
    bool is_selecting, allows_hierarchy;
    int64_t hierarchy_max_bytes; /* 0 for no cap */
    int64_t bcast_short_bytes, bcast_long_bytes;
    int bcast_min_ranks;
    const struct rules *rules; /* NULL if it has none */
};

struct plan_problem {
    enum collective collective;
    bool is_inter;
    int ranks;

    /* These matter only if plan_needs_details. */
    bool can_run_own;
    bool is_node_aware;  /* some node holds more than one rank */
    bool is_consecutive; /* so are the ranks of each node */
    bool is_commutative;
    int64_t bytes;
    int nodes;
    bool has_users_op;
    bool is_better_by_pmpi; /* for this MPI library */
};

enum algorithm plan_select(const struct plan_settings *settings,
                           const struct plan_problem *problem);

/* Whether the answer is `host`, whatever the problem. */
static inline bool plan_leaves_to_pmpi(const struct plan_settings *settings)
{
    return settings->forced == ALGORITHM_AUTO ? !settings->is_selecting && !settings->rules
                                              : settings->forced == ALGORITHM_HOST;
}

/* The answer where none of pvarium's own can run. */
static inline enum algorithm plan_select_pmpi(const struct plan_settings *settings, bool is_inter)
{
    if (plan_leaves_to_pmpi(settings))
        return ALGORITHM_HOST;
    return is_inter ? ALGORITHM_INTER : ALGORITHM_FLAT;
}

/* Whether one of pvarium's own may be chosen. The details cost messages to learn. */
bool plan_needs_details(const struct plan_settings *settings, const struct plan_problem *problem);

#endif
