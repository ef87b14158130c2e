/* The figures of some ranks, merged. At the end of a job they go up a tree as bytes, and for a live
 * or a dead job a command adds one rank after the other. Ranks must come in their order. */
#ifndef PVARIUM_PROFILE_PROFILE_H
#define PVARIUM_PROFILE_PROFILE_H

#include "profile/lookups.h"
#include "profile/merged_variable.h"
#include "profile/rank_time.h"
#include "record/change.h"

#include <stdbool.h>

/* Zeroed is empty, and `is_condensed` may be set until it has a rank. */
struct profile {
    struct arena arena;
    bool is_condensed; /* then the size of its variables does not follow the ranks */

    bool is_described_elsewhere; /* the first rank has its variables, so it is sent without
                                    descriptions */

    struct holders reporters;
    struct job_facts job; /* as the first has them */
    double rank_seconds, longest_seconds, paused_seconds;
    struct useful_time useful;
    bool keeps_zeros; /* a rank has PVARIUM_DUMP_ALL */

    struct merged_variable *variables;
    int variable_count;

    /* If it is condensed: the seconds in which a rank waited for no other, as it was outside MPI or
     * in MPI-IO. That takes several pvars of one rank, so each must be worked out first. */
    struct distribution busy;

    struct merged_change {
        struct change change; /* as on its first rank */
        struct holders holders;
    } * changes;
    int change_count;

    void
        *parts[MOST_MERGES]; /* in the order of module_merges. Each is NULL until a rank has one. */
    int ranks_of_parts;

    const struct lookups *lookups; /* for its dump. Without them, call sites stay addresses. */
};

/* `time` is the rank's own, and `job` the most that any rank has. The descriptions of its variables
 * must outlast the profile. */
void profile_add_rank(struct profile *profile, const struct rank_values *values,
                      struct rank_time time, struct job_time job);

/* One rank's parts of the modules, which may come in any order of ranks. This and the next
 * return whether the bytes were sound. */
bool profile_add_parts(struct profile *profile, const struct bytes parts[MOST_MERGES]);

/* Adds an encoded profile of later ranks. */
bool profile_merge(struct profile *profile, struct bytes later);

void profile_put(struct buffer *buffer, const struct profile *profile);

/* Once it has the parts of all ranks of one host. */
void profile_bound_parts(struct profile *profile);

/* NULL if no rank has one. */
void *profile_part(const struct profile *profile, const struct module_merge *module);

void profile_clear(struct profile *profile);

#endif
