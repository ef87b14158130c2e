#include "document/mpi_time.h"

#include "document/dump_pvars.h"
#include "document/function_names.h"
#include "util/log.h"
#include "json/json_values.h"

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
        const char *figure =
            function_figure(json_string_at(pvar, "provider"), json_string_at(pvar, "name"));
        for (int place = 0; figure && strcmp(figure, "time") == 0 && place < TOP_FUNCTIONS;
             place++) {
            if (dump_pvar_figure(pvar, "sum") > dump_pvar_figure(top[place], "sum")) {
                const json_t *displaced = top[place];
                top[place] = pvar;
                pvar = displaced;
            }
        }
    }
}

static void print_function(const json_t *dump, const json_t *timer, double rank_seconds)
{
    char counter[FUNCTION_NAME_SIZE], function[FUNCTION_NAME_SIZE];
    function_pvar_name(json_string_at(timer, "name"), "calls", counter);
    function_mpi_name(json_string_at(timer, "name"), function);
    double calls = dump_pvar_figure(dump_find_pvar(dump, counter), "sum");
    log_message("%-9s %5.1f%% %s, %.0f call%s", "",
                100 * dump_pvar_figure(timer, "sum") / rank_seconds, function, calls,
                text_plural((size_t)calls));
}

void mpi_time_print(const json_t *dump)
{
    const json_t *total = dump_find_pvar(dump, "mpi_time");
    double seconds = dump_pvar_figure(total, "sum");
    double rank_seconds = json_number_at(json_object_get(dump, "job"), "rank_seconds");
    if (seconds <= 0 || rank_seconds <= 0)
        return;
    log_message("%-9s %5.1f%% of the ranks' time", "in MPI:", 100 * seconds / rank_seconds);
    const json_t *top[TOP_FUNCTIONS] = {NULL};
    find_top(dump, top);
    for (int place = 0; place < TOP_FUNCTIONS && top[place]; place++)
        print_function(dump, top[place], rank_seconds);
    print_ranks(total, (int)json_integer_at(json_object_get(dump, "job"), "ranks"));
}
