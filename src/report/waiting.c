#include "report/waiting.h"

#include "report/figures.h"
#include "traffic/variables.h"
#include "util/memory.h"
#include "json/json_values.h"

static void take_out_files(const struct dump *dump, double *seconds)
{
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    for (const struct function_use *use = uses; use < uses + count; use++) {
        if (!function_is_about_files(use->name) || !json_object_get(use->timer, "per_rank"))
            continue;
        for (int rank = 0; rank < dump->ranks; rank++) {
            double in_files = figure_on_rank(use->timer, rank);
            if (in_files > 0 && seconds[rank] > 0)
                seconds[rank] = seconds[rank] > in_files ? seconds[rank] - in_files : 0;
        }
    }
    free(uses);
}

static void take_out_ranks_that_did_not_count(const struct dump *dump, double *seconds)
{
    size_t index;
    const json_t *group;
    json_array_foreach(json_object_get(dump_cvar(dump, TRAFFIC_CVAR), "differs"), index, group) {
        if (!json_is_false(json_object_get(group, "value")))
            continue;
        struct rangeset ranks = dump_ranks_at(dump, group, "ranks");
        for (int rank = -1; (rank = rangeset_next(&ranks, rank)) >= 0;)
            seconds[rank] = -1;
        rangeset_clear(&ranks);
        return;
    }
}

/* Nothing counts that wait, which is all that a late rank causes if only a root needs its data. */
static void add_wait_in_finalize(const struct dump *dump, double *seconds)
{
    const json_t *ended = dump_own_pvar(dump, "time_since_init");
    double last = dump_pvar_figure(ended, "max");
    for (int rank = 0; rank < dump->ranks; rank++) {
        double came = figure_on_rank(ended, rank);
        if (seconds[rank] >= 0 && came >= 0 && came < last)
            seconds[rank] += last - came;
    }
}

double *waiting_by_rank(const struct dump *dump, enum waiting_kind kind)
{
    const json_t *total = dump_own_pvar(dump, "mpi_time"), *call;
    if (!json_object_get(total, "per_rank"))
        return NULL;
    double *seconds = memory_array((size_t)dump->ranks, sizeof *seconds);
    for (int rank = 0; rank < dump->ranks; rank++)
        seconds[rank] = figure_on_rank(total, rank);
    if (kind == WAITING_FOR_RANKS) {
        take_out_files(dump, seconds);
        take_out_ranks_that_did_not_count(dump, seconds);
    }
    if (dump_is_complete(dump))
        add_wait_in_finalize(dump, seconds);
    size_t index;
    json_array_foreach(json_object_get(json_object_get(dump->root, "snapshot"), "calls"), index,
                       call) {
        double *of_rank = &seconds[(int)json_number_at(call, "rank")];
        if (*of_rank >= 0 && (kind == WAITING_IN_ANY_CALL ||
                              !function_is_about_files(json_string_at(call, "function"))))
            *of_rank += json_number_at(call, "seconds");
    }
    return seconds;
}

double waiting_job_seconds(const struct dump *dump)
{
    double of_rank_0 = json_number_at(dump->job, "wall_seconds");
    double longest = dump_pvar_figure(dump_own_pvar(dump, "time_since_init"), "max");
    return longest > of_rank_0 ? longest : of_rank_0;
}
