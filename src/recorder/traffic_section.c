#include "recorder/traffic_section.h"

#include "client/json_values.h"
#include "reader/flows.h"

json_t *traffic_section_empty(void)
{
    json_t *traffic = json_object();
    for (int i = 0; i < TRAFFIC_FLOWS; i++)
        json_put(&traffic, traffic_flows[i].key, json_array());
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
