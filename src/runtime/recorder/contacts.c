#include "runtime/recorder/contacts.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "common/json_values.h"
#include "common/log.h"
#include "mpit/client/reading.h"
#include "profile/document/communicators_section.h"
#include "profile/document/traffic_section.h"

#include <sys/param.h>

static bool read_flow(const struct traffic_flow *flow, struct traffic_row *row)
{
    int peers = 0;
    uint64_t *counts = raw_value_of_pvar(flow->counts, MPI_T_PVAR_CLASS_COUNTER, &peers);
    uint64_t *bytes = raw_value_of_pvar(flow->bytes, MPI_T_PVAR_CLASS_AGGREGATE, &peers);
    bool ok = counts && bytes;
    for (int peer = 0; ok && peer < peers; peer++) {
        if (counts[peer] == 0)
            continue;
        struct traffic_cell *grown = array_grow(row->cells, (int)row->length, sizeof *grown);
        ok = grown != NULL;
        if (ok) {
            row->cells = grown;
            grown[row->length++] = (struct traffic_cell){peer, counts[peer], bytes[peer]};
        }
    }
    free(counts);
    free(bytes);
    return ok;
}

bool contacts_read_traffic(struct traffic_rows *rows)
{
    *rows = (struct traffic_rows){0};
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        if (!read_flow(&traffic_flows[flow], &rows->of_flow[flow])) {
            LOG_FIRST_TIME("cannot read the counts by peer");
            return false;
        }
    }
    return true;
}

json_t *contacts_read_communicators(void)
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
    struct traffic_rows rows;
    json_t *contacts = contacts_read_traffic(&rows) ? json_object() : NULL;
    int limit = integer_of_cvar(RANK_LIMIT_CVAR, DEFAULT_RANK_LIMIT);
    size_t pairs = traffic_rows_count_pairs(&rows);
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++)
        traffic_row_keep_heaviest(&rows.of_flow[flow], (size_t)MAX(limit, DEFAULT_RANK_LIMIT),
                                  rank);
    json_put(&contacts, "traffic", traffic_section_of_rank(rank, &rows));
    json_put(&contacts, "communicators", contacts_read_communicators());
    json_put(&contacts, "traffic_is_cut", json_boolean(traffic_rows_count_pairs(&rows) < pairs));
    traffic_rows_clear(&rows);
    return contacts;
}
