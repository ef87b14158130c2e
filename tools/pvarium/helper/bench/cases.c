#include "pvarium/helper/bench/cases.h"

#include "common/array.h"
#include "pvarium/command.h"

void bench_add_rivals(struct bench_cases *cases, struct bench_case like, int repetitions)
{
    for (like.algorithm = 0; like.algorithm < ALGORITHMS; like.algorithm++) {
        if (!(collective_names[like.collective].algorithms >> like.algorithm & 1))
            continue;
        like.seconds = memory_array((size_t)repetitions, sizeof *like.seconds);
        cases->items = memory_require(array_grow(cases->items, cases->count, sizeof like));
        cases->items[cases->count++] = like;
    }
}

static void add_roots(struct bench_cases *cases, struct bench_case like,
                      const struct bench_options *options)
{
    if (like.collective != COLLECTIVE_BCAST && like.collective != COLLECTIVE_REDUCE)
        bench_add_rivals(cases, like, options->repetitions);
    else
        while ((like.root = rangeset_next(&options->roots, like.root)) >= 0)
            bench_add_rivals(cases, like, options->repetitions);
}

static void add_collective(struct bench_cases *cases, enum collective collective,
                           const struct bench_options *options)
{
    struct bench_case like = {collective, .elements = BENCH_NONE, .root = BENCH_NONE};
    if (collective == COLLECTIVE_BARRIER)
        add_roots(cases, like, options);
    else
        while ((like.elements = rangeset_next(&options->sizes, like.elements)) >= 0)
            add_roots(cases, like, options);
}

void bench_list_cases(const struct bench_options *options, struct bench_cases *cases)
{
    for (enum collective collective = 0; (int)collective < BENCH_COLLECTIVES; collective++)
        add_collective(cases, collective, options);
}

void bench_open_cases(struct bench_cases *cases)
{
    *cases = (struct bench_cases){0};
    for (enum collective collective = 0; collective < COLLECTIVES; collective++) {
        const char *cvar = collective_names[collective].cvar;
        MPI_T_cvar_handle *handle = &cases->cvars[collective];
        int index;
        if (PMPI_T_cvar_get_index(cvar, &index) != MPI_SUCCESS ||
            PMPI_T_cvar_handle_alloc(index, NULL, handle, &(int){0}) != MPI_SUCCESS)
            command_fail(EXIT_FAILURE, "cannot open %s", cvar);
        bench_force(cases, collective, ALGORITHM_AUTO);
    }
}

void bench_clear_cases(struct bench_cases *cases)
{
    for (enum collective collective = 0; collective < COLLECTIVES; collective++) {
        bench_force(cases, collective, ALGORITHM_AUTO);
        PMPI_T_cvar_handle_free(&cases->cvars[collective]);
    }
    for (int i = 0; i < cases->count; i++)
        free(cases->items[i].seconds);
    free(cases->items);
}

void bench_force(const struct bench_cases *cases, enum collective collective,
                 enum algorithm algorithm)
{
    if (PMPI_T_cvar_write(cases->cvars[collective], &(int){(int)algorithm}) != MPI_SUCCESS)
        command_fail(EXIT_FAILURE, "cannot set %s", collective_names[collective].cvar);
}
