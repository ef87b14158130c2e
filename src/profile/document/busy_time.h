/* The seconds in which a rank waited for no other: it was outside MPI, or in MPI-IO. A straggler
 * has the most. That takes several pvars of one rank, so it cannot be told from a condensed dump
 * unless each rank works it out first. */
#ifndef PVARIUM_PROFILE_DOCUMENT_BUSY_TIME_H
#define PVARIUM_PROFILE_DOCUMENT_BUSY_TIME_H

#include "profile/document/census.h"
#include "profile/document/rank_time.h"

/* As a pvar that no dump lists, unless the rank cannot be judged. */
void busy_time_add(json_t **tally, int rank, struct rank_time time, struct job_time job);

/* Adds "busy_seconds" as json_put does, if any rank has given them. */
void busy_time_put(json_t **condensed, const struct census *census);

#endif
