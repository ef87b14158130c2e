/* Looks pvars up in a finished dump. */
#ifndef PVARIUM_PROFILE_DUMP_PVARS_H
#define PVARIUM_PROFILE_DUMP_PVARS_H

#include <jansson.h>
#include <stdbool.h>

/* Its "sum", "min" or "max" in base units, with an array's elements added up. 0 for NULL. */
double dump_pvar_figure(const json_t *pvar, const char *statistic);

/* In base units. Negative if that rank has no number. */
double dump_pvar_on_rank(const json_t *pvar, int rank);

/* Whether it is the timer of one MPI function. */
bool dump_pvar_times_function(const json_t *pvar);

/* The lowest of the "ranks" of a group or a bucket, or -1. */
int dump_first_rank(const json_t *holders);

/* Steps through the values of a pvar that is no number: each rank's or, in a condensed dump, the
 * first few that differ. NULL past the last. */
const json_t *dump_pvar_value_at(const json_t *pvar, size_t index);

/* The first of them that is a string and not empty, or NULL. */
const char *dump_pvar_first_text(const json_t *pvar);

/* Over the ranks that have a number, by the totals of arrays. A rank is the lowest that holds the
 * figure, or -1 if the dump does not say. */
struct spread {
    double least, mean, most; /* in the pvar's own unit */
    int least_rank, most_rank;
    int count; /* of those ranks. If the dump does not say, that of the job. */
};
struct spread dump_pvar_spread(const json_t *pvar, int ranks);

/* A sentence on what a condensed dump lacks, or NULL for another. */
const char *dump_condensation(const json_t *dump);

/* Likewise, if the links of some hosts are cut. */
const char *dump_remark_on_map(const json_t *dump);

#endif
