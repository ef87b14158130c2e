#include "profile/document/mpi_time.h"

#include "common/json_values.h"
#include "common/log.h"
#include "profile/document/dump_pvars.h"
#include "profile/document/function_names.h"
#include "profile/document/time_shares.h"

enum {
    TOP_FUNCTIONS = 3
};

static void print_ranks(const json_t *total, int ranks)
{
    struct spread spread = dump_pvar_spread(total, ranks);
    if (ranks > 1)
        log_message("%-9s most on rank %d (%.3g s), least on rank %d (%.3g s)", "",
                    spread.most_rank, dump_pvar_figure(total, "max"), spread.least_rank,
                    dump_pvar_figure(total, "min"));
}

/* Fills `top` with the functions' timers, the longest first. */
static void find_top(const json_t *dump, const json_t *top[TOP_FUNCTIONS])
{
    size_t index;
    const json_t *pvar;
    json_array_foreach(json_object_get(dump, "pvars"), index, pvar) {
        bool is_functions = dump_pvar_times_function(pvar);
        for (int place = 0; is_functions && place < TOP_FUNCTIONS; place++) {
            if (dump_pvar_figure(pvar, "sum") > dump_pvar_figure(top[place], "sum")) {
                const json_t *displaced = top[place];
                top[place] = pvar;
                pvar = displaced;
            }
        }
    }
}

static void print_function(const json_t *dump, const json_t *timer,
                           const struct time_shares *shares)
{
    char counter[FUNCTION_NAME_SIZE], function[FUNCTION_NAME_SIZE];
    function_pvar_name(json_string_at(timer, "name"), "calls", counter);
    function_mpi_name(json_string_at(timer, "name"), function);
    double calls = dump_pvar_figure(dump_find_pvar(dump, counter), "sum");
    log_message("%-9s %5.1f%% %s, %.0f call%s", shares->calls_overlap ? "  up to" : "",
                100 * time_shares_part(shares, timer) / shares->counted, function, calls,
                text_plural((size_t)calls));
}

void mpi_time_print(const json_t *dump)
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
    const json_t *top[TOP_FUNCTIONS] = {NULL};
    find_top(dump, top);
    for (int place = 0; place < TOP_FUNCTIONS && top[place]; place++)
        print_function(dump, top[place], &shares);
    print_ranks(shares.mpi_time, (int)json_integer_at(json_object_get(dump, "job"), "ranks"));
}
