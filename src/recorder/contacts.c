#include "recorder/contacts.h"

#include "client/json_values.h"
#include "client/reading.h"
#include "reader/flows.h"
#include "recorder/communicators_section.h"
#include "recorder/traffic_section.h"
#include "util/log.h"

#include <stdint.h>
#include <stdlib.h>

static json_t *list_pairs(const struct traffic_flow *flow, int rank)
{
    int peers = 0;
    uint64_t *counts = raw_value_of_pvar(flow->counts, MPI_T_PVAR_CLASS_COUNTER, &peers);
    uint64_t *bytes = raw_value_of_pvar(flow->bytes, MPI_T_PVAR_CLASS_AGGREGATE, &peers);
    json_t *pairs = counts && bytes ? json_array() : NULL;
    if (!pairs)
        LOG_FIRST_TIME("cannot read the counts by peer");
    for (int peer = 0; pairs && peer < peers; peer++)
        if (counts[peer] > 0)
            json_push(&pairs, json_pack("{s:i, s:i, s:o, s:o}", "from", rank, "to", peer, "count",
                                        json_from_unsigned(counts[peer], false), "bytes",
                                        json_from_unsigned(bytes[peer], false)));
    free(counts);
    free(bytes);
    return pairs;
}

static json_t *read_communicators(void)
{
    char *list = raw_value_of_pvar("comm_list", MPI_T_PVAR_CLASS_GENERIC, &(int){0});
    uint64_t *unlisted = raw_value_of_pvar("comm_unlisted", MPI_T_PVAR_CLASS_LEVEL, &(int){0});
    json_t *communicators = communicators_of_rank(list, unlisted && *unlisted == 0);
    free(list);
    free(unlisted);
    return communicators;
}

json_t *contacts_of_rank(int rank)
{
    json_t *traffic = json_object();
    for (int i = 0; i < TRAFFIC_FLOWS; i++)
        json_put(&traffic, traffic_flows[i].key, list_pairs(&traffic_flows[i], rank));
    return json_pack("{s:o, s:o}", "traffic", traffic, "communicators", read_communicators());
}

json_t *contacts_none(void)
{
    return json_pack("{s:o, s:o}", "traffic", traffic_section_empty(), "communicators",
                     communicators_of_rank(NULL, false));
}
