#include "profile/document/terms.h"

#include "common/json_values.h"
#include "profile/document/busy_time.h"
#include "profile/document/contribution.h"
#include "profile/document/host_traffic.h"
#include "profile/document/traffic_section.h"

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
    job_time_join(&joined->time, other->time);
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

static void add_traffic_by_host(json_t **contribution, struct traffic_rows *rows,
                                const int *host_of)
{
    json_t *record = contribution_take_host_record(*contribution);
    if (!record)
        return;
    if (host_of)
        host_traffic_add_rank(&record, rows, host_of);
    else
        json_drop(&record);
    contribution_put_host_record(contribution, record);
}

void terms_apply(const struct terms *terms, json_t **contribution, int rank,
                 struct traffic_rows *rows, const int *host_of)
{
    struct rank_time time = rank_time_in(*contribution, rank);
    likeness_apply(&terms->likeness, contribution, rank, terms->size);
    if (terms_condense_values(terms))
        busy_time_add(contribution, rank, time, terms->time);
    if (!terms_condense_traffic(terms))
        json_put(contribution, "traffic", traffic_section_of_rank(rank, rows));
    else if (traffic_rows_count_pairs(rows) > 0)
        add_traffic_by_host(contribution, rows, host_of);
    traffic_rows_clear(rows);
}
