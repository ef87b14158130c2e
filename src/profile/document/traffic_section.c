#include "profile/document/traffic_section.h"

#include "common/json_values.h"

json_t *traffic_section_of_rank(int rank, const struct traffic_rows *rows)
{
    json_t *traffic = json_object();
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++) {
        json_t *pairs = json_array();
        for (size_t i = 0; i < rows->of_flow[flow].length; i++) {
            const struct traffic_cell *cell = &rows->of_flow[flow].cells[i];
            json_push(&pairs, json_pack("{s:i, s:i, s:o, s:o}", "from", rank, "to", cell->to,
                                        "count", json_from_unsigned(cell->count, false), "bytes",
                                        json_from_unsigned(cell->bytes, false)));
        }
        json_put(&traffic, traffic_flows[flow].key, pairs);
    }
    return traffic;
}

int traffic_section_merge(json_t *traffic, const json_t *later)
{
    for (int i = 0; i < TRAFFIC_FLOWS; i++)
        if (json_array_extend(json_object_get(traffic, traffic_flows[i].key),
                              json_object_get(later, traffic_flows[i].key)) != 0)
            return -1;
    return 0;
}
