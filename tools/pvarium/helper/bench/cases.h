/* What `pvarium bench` times, and how it forces an algorithm through MPI_T. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_CASES_H
#define PVARIUM_TOOLS_HELPER_BENCH_CASES_H

#include "modules/collectives/names.h"
#include "pvarium/helper/bench/options.h"

#include <mpi.h>

enum {
    BENCH_COLLECTIVES = COLLECTIVE_ALLREDUCE + 1, /* without --like */
    BENCH_NONE = -1 /* the size or root of a collective that takes none */
};

struct bench_case {
    enum collective collective;
    enum algorithm algorithm;
    int elements, root;

    int calls; /* in one timing */
    bool is_wrong;
    bool is_absent;  /* pvarium had to leave it to the MPI library */
    double *seconds; /* for a call, in each repetition; ascending once all are in */
};

/* The MPI library's case comes just before its rivals. */
struct bench_cases {
    struct bench_case *items;
    int count;
    MPI_T_cvar_handle cvars[COLLECTIVES];
};

/* MPI_T must be open. Each leaves no algorithm forced. */
void bench_open_cases(struct bench_cases *cases);
void bench_clear_cases(struct bench_cases *cases);

/* Those that the options name. */
void bench_list_cases(const struct bench_options *options, struct bench_cases *cases);

/* One for each algorithm of its collective. */
void bench_add_rivals(struct bench_cases *cases, struct bench_case like, int repetitions);

void bench_force(const struct bench_cases *cases, enum collective collective,
                 enum algorithm algorithm);

#endif
