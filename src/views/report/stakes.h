/* The seconds of the job that each finding puts at stake. Causes are sought before their effects,
 * and the time that one has explained is not there for the next. */
#ifndef PVARIUM_VIEWS_REPORT_STAKES_H
#define PVARIUM_VIEWS_REPORT_STAKES_H

#include "views/report/digest.h"
#include "views/report/time_split.h"

enum lost_time {
    LOST_IN_WAITING,
    LOST_IN_TRANSFER,
    LOST_KINDS
};

/* Around the search for findings. The second puts them in order, the costliest first. */
void stakes_begin(json_t *digest, const struct time_split *split);
void stakes_end(json_t *digest);

/* Whether so many seconds of a job are worth a finding. */
bool stake_has_weight(double seconds, double job_seconds);

double stakes_unexplained(const json_t *digest, enum lost_time kind);

/* Whether stakes_claim would give a finding weight. */
bool stakes_would_weigh(const json_t *digest, enum lost_time kind, double seconds);

/* If an earlier finding has explained most of that time, this one follows it as its effect. */
void stakes_claim(json_t *digest, json_t *finding, enum lost_time kind, double seconds);

/* For a finding that needs no other cause. `explained` is taken from both kinds. */
struct stake {
    double seconds, explained;
};
void stakes_set(json_t *digest, json_t *finding, struct stake stake);

#endif
