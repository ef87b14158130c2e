#include "profile/dump/pvars.h"

#include "common/cvar_names.h"
#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "profile/function_names.h"

#include <limits.h>
#include <stdlib.h>

double dump_pvar_figure(const json_t *pvar, const char *statistic)
{
    return unit_to_base(unit_of(pvar), json_total(json_object_get(pvar, statistic)));
}

double dump_pvar_on_rank(const json_t *pvar, int rank)
{
    const json_t *value = json_array_get(json_object_get(pvar, "per_rank"), (size_t)rank);
    return json_is_number(value) ? unit_to_base(unit_of(pvar), json_number_value(value)) : -1;
}

bool dump_pvar_times_function(const json_t *pvar)
{
    const char *figure =
        function_figure(json_string_at(pvar, "provider"), json_string_at(pvar, "name"));
    return figure && strcmp(figure, "time") == 0;
}

int dump_first_rank(const json_t *holders)
{
    const char *ranks = json_string_at(holders, "ranks");
    char *end;
    long first = strtol(ranks, &end, 10);
    return end > ranks && first >= 0 && first < INT_MAX ? (int)first : -1;
}

const json_t *dump_pvar_value_at(const json_t *pvar, size_t index)
{
    const json_t *per_rank = json_object_get(pvar, "per_rank");
    return per_rank
               ? json_array_get(per_rank, index)
               : json_object_get(json_array_get(json_object_get(pvar, "values"), index), "value");
}

const char *dump_pvar_first_text(const json_t *pvar)
{
    const json_t *value;
    for (size_t index = 0; (value = dump_pvar_value_at(pvar, index)); index++)
        if (json_is_string(value) && *json_string_value(value))
            return json_string_value(value);
    return NULL;
}

static void survey_ranks(const json_t *per_rank, struct spread *spread)
{
    size_t rank;
    const json_t *value;
    json_array_foreach(per_rank, rank, value) {
        if (!json_has_number(value))
            continue;
        double figure = json_total(value);
        if (spread->count == 0 || figure < spread->least) {
            spread->least = figure;
            spread->least_rank = (int)rank;
        }
        if (spread->count == 0 || figure > spread->most) {
            spread->most = figure;
            spread->most_rank = (int)rank;
        }
        spread->count++;
    }
}

struct spread dump_pvar_spread(const json_t *pvar, int ranks)
{
    const json_t *least = json_object_get(pvar, "least"), *most = json_object_get(pvar, "most");
    struct spread spread = {
        .least = least ? json_number_at(least, "value") : json_total(json_object_get(pvar, "min")),
        .most = most ? json_number_at(most, "value") : json_total(json_object_get(pvar, "max")),
        .least_rank = dump_first_rank(least),
        .most_rank = dump_first_rank(most)};
    survey_ranks(json_object_get(pvar, "per_rank"), &spread);
    double count = spread.count;
    size_t index;
    const json_t *bucket;
    json_array_foreach(json_object_get(pvar, "distribution"), index, bucket)
        count += json_number_at(bucket, "count");
    spread.count = count >= 1 && count < ranks ? (int)count : ranks;
    spread.mean = json_total(json_object_get(pvar, "sum")) / spread.count;
    return spread;
}

const char *dump_condensation(const json_t *dump)
{
    const json_t *condensed = json_object_get(dump, "condensed");
    bool has_values = !json_is_true_at(condensed, "values");
    if (!json_is_true_at(condensed, "traffic"))
        return has_values ? NULL : "values as distributions (see " RANK_LIMIT_CVAR ")";
    return has_values ? "traffic by host (see " RANK_LIMIT_CVAR ")"
                      : "values as distributions, traffic by host (see " RANK_LIMIT_CVAR ")";
}

const char *dump_remark_on_map(const json_t *dump)
{
    size_t index;
    const json_t *host;
    json_array_foreach(json_object_get(json_object_get(dump, "connections"), "hosts"), index, host)
        if (json_is_true_at(host, "cut"))
            return "some hosts reached too many others to list them all: pairs that show n/a may "
                   "have been used";
    return NULL;
}
