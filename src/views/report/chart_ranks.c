#include "common/array.h"
#include "common/memory.h"
#include "profile/distribution.h"
#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "views/report/charts.h"
#include "views/report/figures.h"
#include "views/report/waiting.h"

#include <sys/param.h>

struct bins chart_bins(int members)
{
    int width = 1;
    for (int step = 0; width * CHART_MOST_BINS < members; step++)
        width = step % 3 == 1 ? width / 2 * 5 : width * 2;
    return (struct bins){width, (members + width - 1) / width};
}

static json_t *bin_pairs(const struct dump_pairs *flow, struct bins bins)
{
    struct cell {
        double count, bytes;
    }(*cells)[CHART_MOST_BINS] = memory_array(CHART_MOST_BINS, sizeof *cells);
    ARRAY_FOR_EACH(pair, flow->pairs, flow->count) {
        cells[pair->from / bins.width][pair->to / bins.width].count += pair->count;
        cells[pair->from / bins.width][pair->to / bins.width].bytes += pair->bytes;
    }
    json_t *listed = json_array();
    for (int row = 0; row < bins.count; row++)
        for (int column = 0; column < bins.count; column++)
            if (cells[row][column].count > 0)
                json_array_append_new(listed,
                                      json_pack("[i,i,o,o]", row, column,
                                                json_from_amount(cells[row][column].count),
                                                json_from_amount(cells[row][column].bytes)));
    free(cells);
    return listed;
}

json_t *chart_of_traffic(const struct dump *dump)
{
    bool is_by_host = dump->traffic.is_by_host;
    int members = is_by_host ? dump->map.host_count : dump->ranks;
    struct bins bins = chart_bins(members);
    json_t *flows = json_array();
    for (int flow = 0; flow < FLOWS; flow++)
        if (dump->traffic.flows[flow].count > 0)
            json_array_append_new(flows,
                                  json_pack("{s:s,s:o}", "name", traffic_flows[flow].key, "cells",
                                            bin_pairs(&dump->traffic.flows[flow], bins)));
    if (json_array_size(flows) > 0)
        return json_pack("{s:o,s:s,s:i,s:i,s:o}", "unlistedBytes",
                         json_from_amount(dump->traffic.unlisted_bytes), "noun",
                         is_by_host ? "host" : "rank", "members", members, "width", bins.width,
                         "flows", flows);
    json_decref(flows);
    return json_null();
}

static json_t *bin_of_times(const double *seconds, int first, int end)
{
    int least = -1, most = -1, count = 0;
    double sum = 0;
    for (int rank = first; rank < end; rank++) {
        if (seconds[rank] < 0)
            continue;
        least = least < 0 || seconds[rank] < seconds[least] ? rank : least;
        most = most < 0 || seconds[rank] > seconds[most] ? rank : most;
        sum += seconds[rank];
        count++;
    }
    if (count == 0)
        return json_null();
    return json_pack("{s:o,s:o,s:o,s:i,s:i}", "mean", json_from_amount(sum / count), "least",
                     json_from_amount(seconds[least]), "most", json_from_amount(seconds[most]),
                     "leastRank", least, "mostRank", most);
}

json_t *chart_of_time(const struct dump *dump)
{
    struct job_time job;
    struct rank_time *times = waiting_by_rank(dump, &job);
    if (!times)
        return json_null();
    double *seconds = memory_array((size_t)dump->ranks, sizeof *seconds);
    for (int rank = 0; rank < dump->ranks; rank++)
        seconds[rank] = times[rank].in_mpi < 0 ? -1
                                               : MIN(times[rank].in_mpi, times[rank].elapsed) +
                                                     rank_time_in_finalize(times[rank], job);
    free(times);
    struct bins bins = chart_bins(dump->ranks);
    json_t *listed = json_array();
    for (int first = 0; first < dump->ranks; first += bins.width) {
        int end = first + bins.width < dump->ranks ? first + bins.width : dump->ranks;
        json_array_append_new(listed, bin_of_times(seconds, first, end));
    }
    free(seconds);
    return json_pack("{s:i,s:i,s:o,s:o}", "members", dump->ranks, "width", bins.width, "wall",
                     json_from_amount(job.elapsed), "bins", listed);
}

json_t *chart_of_time_distribution(const struct dump *dump)
{
    const json_t *total = dump_own_pvar(dump, "mpi_time"), *bucket;
    const json_t *buckets = json_object_get(total, "distribution");
    if (json_array_size(buckets) == 0)
        return json_null();
    json_t *listed = json_array();
    for (size_t i = 0; i < DISTRIBUTION_MOST_BUCKETS && (bucket = json_array_get(buckets, i)); i++)
        json_array_append_new(
            listed,
            json_pack("{s:o,s:o,s:o,s:i}", "least",
                      json_from_amount(unit_to_base(unit_of(total), json_number_at(bucket, "min"))),
                      "most",
                      json_from_amount(unit_to_base(unit_of(total), json_number_at(bucket, "max"))),
                      "count", json_from_amount(json_number_at(bucket, "count")), "rank",
                      dump_first_rank(bucket)));
    return listed;
}

json_t *chart_of_sizes(const struct dump *dump)
{
    double counts[SIZE_CLASSES];
    if (figure_message_sizes(dump, counts) <= 0)
        return json_null();
    int first = 0, last = SIZE_CLASSES - 1;
    while (first < last && counts[first] <= 0)
        first++;
    while (last > first && counts[last] <= 0)
        last--;
    json_t *classes = json_array();
    for (int size_class = first; size_class <= last; size_class++)
        json_array_append_new(classes,
                              json_pack("{s:s,s:s,s:o}", "from", figure_size_bound(size_class).text,
                                        "below", figure_size_bound(size_class + 1).text, "count",
                                        json_from_amount(counts[size_class])));
    return classes;
}
