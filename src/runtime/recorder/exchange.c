#include "runtime/recorder/exchange.h"

#include "common/cvar_names.h"
#include "common/log.h"
#include "mpit/client/reading.h"
#include "profile/document/contribution.h"
#include "profile/document/host_record.h"
#include "profile/document/terms.h"
#include "runtime/recorder/gather.h"

#include <stdlib.h>

/* Not from the contribution, so that a rank which has lost that can still take part. */
static bool find_neighbours(int rank, const struct rangeset *participants,
                            struct rangeset *neighbours)
{
    char *ranks = raw_value_of_pvar("map_host_ranks", MPI_T_PVAR_CLASS_GENERIC, &(int){0});
    struct rangeset on_host = {0};
    bool are_known = ranks && rangeset_add_text(&on_host, ranks) &&
                     rangeset_add_intersection(neighbours, &on_host, participants) &&
                     rangeset_contains(neighbours, rank);
    rangeset_clear(&on_host);
    free(ranks);
    return are_known;
}

/* Only a host's first rank has all its traffic, and can bound it. */
static void close_host_record(json_t **contribution, int rank, const struct rangeset *neighbours,
                              bool is_bounded, MPI_Comm comm)
{
    json_t *record = gather_shares(contribution_take_host_record(*contribution), host_record_merge,
                                   neighbours, comm);
    if (rank != neighbours->ranges->first)
        return;
    host_record_close(&record, is_bounded);
    contribution_put_host_record(contribution, record);
}

/* Rank 0 has no room for one from each rank. */
static void give_up_host_record(json_t *contribution)
{
    json_decref(contribution_take_host_record(contribution));
    log_once_per_job("the map and the traffic are lost: a rank does not know its host");
}

static void apply_terms(const struct terms *terms, json_t **contribution, int rank,
                        struct traffic_rows *rows)
{
    int *host_of = terms_condense_traffic(terms) && traffic_rows_count_pairs(rows) > 0
                       ? raw_value_of_pvar("peer_host", MPI_T_PVAR_CLASS_GENERIC, &(int){0})
                       : NULL;
    terms_apply(terms, contribution, rank, rows, host_of);
    free(host_of);
}

json_t *exchange_contributions(json_t *contribution, struct traffic_rows *rows,
                               const struct participants *participants)
{
    MPI_Comm comm = participants->comm;
    int rank;
    struct terms terms = {.rank_limit = integer_of_cvar(RANK_LIMIT_CVAR, DEFAULT_RANK_LIMIT),
                          .pairs = traffic_rows_count_pairs(rows)},
                 scratch;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &terms.size);
    terms.time = job_time_of(rank_time_in(contribution, rank));
    struct rangeset neighbours = {0};
    terms.all_know_their_hosts = find_neighbours(rank, &participants->ranks, &neighbours);
    /* No rank may speak for one that has failed. */
    likeness_take(participants->may_fail ? NULL : contribution, &terms.likeness);
    gather_for_all(&terms, &scratch, sizeof terms, terms_join, &participants->ranks, comm);

    apply_terms(&terms, &contribution, rank, rows);
    if (terms_condense_traffic(&terms) && terms.all_know_their_hosts)
        close_host_record(&contribution, rank, &neighbours, terms_condense_values(&terms), comm);
    else if (terms_condense_values(&terms))
        give_up_host_record(contribution);
    rangeset_clear(&neighbours);
    if (terms_condense_values(&terms))
        contribution_condense(&contribution, rank);
    return gather_shares(contribution, contribution_merge, &participants->ranks, comm);
}
