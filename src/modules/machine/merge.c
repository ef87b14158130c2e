#include "modules/machine/merge.h"

#include "common/cvar_names.h"
#include "profile/rank_values.h"

#include <sys/param.h>

/* In a large job, only a rank that has lacked a CPU for that share of its time has a row. */
static const double least_share_in_large_job = 0.02;

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    (void)record, (void)sampled;
    struct reading cpus = rank_values_find(values, "cpus_allowed");
    double queued = rank_values_seconds(values, "run_queue_time");
    queued = queued > 0 ? MIN(queued, values->elapsed) : 0;
    if (cpus.form != FORM_STRING || (values->job.ranks > DEFAULT_RANK_LIMIT &&
                                     queued < least_share_in_large_job * values->elapsed))
        return;
    buffer_put_string(part, values->host);
    buffer_put_string(part, cpus.text);
    arena_check(values->arena, !part->has_failed);
    struct table table = {0};
    table_row_for(&table, (struct table_key){"", "", buffer_bytes(part)}, values->arena)
        ->figures[FIGURE_TIME]
        .sum = (uint64_t)MIN(queued * 1e9, 0x1p62);
    buffer_rewind(part);
    table_put_of_rank(&table, rank_values_owner(values), part, values->arena);
}

const struct module_merge machine_merge = {.name = "machine",
                                           .size = sizeof(struct table),
                                           .read = read_rank,
                                           .merge = table_merge,
                                           .encode = table_put};
