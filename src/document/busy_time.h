/* The seconds in which a rank waited for no other: it was outside MPI, or in MPI-IO. A straggler
 * has the most. That takes several pvars of one rank, so it cannot be told from a condensed dump
 * unless each rank works it out first. */
#ifndef PVARIUM_DOCUMENT_BUSY_TIME_H
#define PVARIUM_DOCUMENT_BUSY_TIME_H

#include "document/census.h"

/* From the rank's tally. NAN if it has not timed its calls. */
double busy_time_of_rank(const json_t *tally, int rank);

/* As a pvar that no dump lists. */
void busy_time_add(json_t **tally, int rank, double seconds);

/* Adds "busy_seconds" as json_put does, if any rank has given them. */
void busy_time_put(json_t **condensed, const struct census *census);

#endif
