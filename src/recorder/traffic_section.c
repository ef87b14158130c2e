#include "recorder/traffic_section.h"

#include "client/json_values.h"
#include "client/reading.h"
#include "util/array.h"
#include "util/log.h"

#include <stdint.h>

static const struct flow {
    const char *key, *counts, *bytes;
} flows[] = {{"messages", "peer_messages_sent", "peer_bytes_sent"},
             {"puts", "peer_puts", "peer_bytes_put"},
             {"gets", "peer_gets", "peer_bytes_got"}};

static json_t *list_pairs(const struct flow *flow, int rank)
{
    int peers = 0;
    uint64_t *counts = raw_value_of_pvar(flow->counts, MPI_T_PVAR_CLASS_COUNTER, &peers);
    uint64_t *bytes = raw_value_of_pvar(flow->bytes, MPI_T_PVAR_CLASS_AGGREGATE, &peers);
    json_t *pairs = json_array();
    if (!counts || !bytes)
        LOG_FIRST_TIME("cannot read the counts by peer: the dump lacks this rank's pairs");
    for (int peer = 0; counts && bytes && peer < peers; peer++)
        if (counts[peer] > 0)
            json_push(&pairs, json_pack("{s:i, s:i, s:o, s:o}", "from", rank, "to", peer, "count",
                                        json_from_unsigned(counts[peer], false), "bytes",
                                        json_from_unsigned(bytes[peer], false)));
    free(counts);
    free(bytes);
    return pairs;
}

json_t *traffic_section_of_rank(int rank)
{
    json_t *traffic = json_object();
    for (int i = 0; i < ARRAY_LENGTH(flows); i++)
        json_put(&traffic, flows[i].key, list_pairs(&flows[i], rank));
    return traffic;
}

json_t *traffic_section_empty(void)
{
    json_t *traffic = json_object();
    for (int i = 0; i < ARRAY_LENGTH(flows); i++)
        json_put(&traffic, flows[i].key, json_array());
    return traffic;
}

int traffic_section_merge(json_t *traffic, const json_t *later)
{
    for (int i = 0; i < ARRAY_LENGTH(flows); i++)
        if (json_array_extend(json_object_get(traffic, flows[i].key),
                              json_object_get(later, flows[i].key)) != 0)
            return -1;
    return 0;
}
