/* The summary's lines on where the time went, and the key "overhead" of a dump. */
#include "common/array.h"
#include "common/log.h"
#include "modules/calls/outside/report.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "profile/profile.h"
#include "views/report/figures.h"
#include "views/report/time_shares.h"

#include <stdlib.h>

enum {
    TOP_FUNCTIONS = 3
};

static void summarize(const struct dump *dump)
{
    struct time_shares shares = time_shares_of(dump);
    bool was_paused = shares.counted < shares.elapsed;
    if (was_paused)
        log_message("%-9s %5.1f%% of the ranks' time, in which nothing was counted",
                    "paused:", 100 * (1 - shares.counted / shares.elapsed));
    if (shares.in_mpi <= 0)
        return;
    log_message("%-9s %5.1f%% of the ranks' %stime",
                "in MPI:", 100 * shares.in_mpi / shares.counted, was_paused ? "counted " : "");
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    for (int i = 0; i < count && i < TOP_FUNCTIONS && uses[i].seconds > 0; i++)
        log_message("%-9s %5.1f%% %s, %.0f call%s", shares.calls_overlap ? "  up to" : "",
                    100 * time_shares_part(&shares, uses[i].timer) / shares.counted, uses[i].name,
                    uses[i].calls, text_plural((size_t)uses[i].calls));
    free(uses);
    struct spread spread = dump_pvar_spread(shares.mpi_time, dump->ranks);
    if (dump->ranks > 1)
        log_message("%-9s most on rank %d (%.3g s), least on rank %d (%.3g s)", "",
                    spread.most_rank, dump_pvar_figure(shares.mpi_time, "max"), spread.least_rank,
                    dump_pvar_figure(shares.mpi_time, "min"));
}

static void write_overhead(struct profile *profile, json_t *dump)
{
    ARRAY_FOR_EACH(merged, profile->variables, profile->variable_count) {
        if (!provider_is_own(merged->variable.provider) ||
            strcmp(merged->variable.name, "overhead_time") != 0)
            continue;
        struct aggregate total;
        merged_variable_sum_up(merged, profile->job.ranks, profile->is_condensed, &total,
                               &profile->arena);
        double seconds = total.statistics.scalar.max.real;
        if (total.statistics.scalar.has_any && seconds >= 0 && profile->longest_seconds > 0)
            json_object_set_new(dump, "overhead",
                                json_pack("{s:f, s:f}", "seconds", seconds, "share",
                                          seconds / profile->longest_seconds));
    }
}

static const struct member shape[] = {
    {"overhead", OBJECT, false,
     (const struct member[]){MUST("seconds", AMOUNT), MUST("share", AMOUNT), {0}}},
    {0}};

static const struct report_part report[] = {{find_load_imbalance, FINDING_OF_BALANCE, false},
                                            {find_mpi_bound, FINDING_OF_REST, false},
                                            {section_of_functions, SECTION_OF_TIME, false},
                                            {section_of_spread, SECTION_OF_TIME, false},
                                            {0}};

const struct module_view calls_view = {
    .write = write_overhead, .shape = shape, .summarize = summarize, .report = report};
