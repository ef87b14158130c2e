#include "recorder/terms.h"

#include "recorder/busy_time.h"
#include "recorder/report.h"

enum {
    /* Else a job in which all send to all would have the square of the limit. */
    PAIRS_PER_RANK_OF_LIMIT = 256
};

void terms_join(void *terms, const void *later)
{
    struct terms *joined = terms;
    const struct terms *other = later;
    joined->all_know_their_hosts &= other->all_know_their_hosts;
    joined->pairs += other->pairs;
    likeness_join(&joined->likeness, &other->likeness);
}

bool terms_condense_values(const struct terms *terms)
{
    return terms->size > terms->rank_limit;
}

bool terms_condense_traffic(const struct terms *terms)
{
    return terms_condense_values(terms) ||
           terms->pairs > PAIRS_PER_RANK_OF_LIMIT * (unsigned long long)terms->rank_limit;
}

void terms_apply(const struct terms *terms, json_t **report, int rank, const int *host_of)
{
    double busy_seconds = busy_time_of_rank(*report, rank);
    likeness_apply(&terms->likeness, *report, rank, terms->size);
    if (terms_condense_values(terms))
        busy_time_add(report, rank, busy_seconds);
    if (terms_condense_traffic(terms))
        report_sum_by_host(report, host_of);
}
