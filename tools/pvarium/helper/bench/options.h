/* The options of `pvarium bench`. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_OPTIONS_H
#define PVARIUM_TOOLS_HELPER_BENCH_OPTIONS_H

#include "common/rangeset.h"

enum bench_type {
    BENCH_DOUBLE,
    BENCH_INT
};

enum bench_op {
    BENCH_SUM,
    BENCH_PRODUCT,
    BENCH_MAX
};

/* Each ends in NULL. */
extern const char *const bench_type_names[], *const bench_op_names[];

struct bench_options {
    bool json, quiet;
    const char *like, *output; /* the dump and the file of rules, or NULL */
    enum bench_type type;
    enum bench_op op;
    int repetitions; /* 0 for the default */
    struct rangeset sizes;
    struct rangeset roots;    /* among those that take part; empty for the default */
    struct rangeset excluded; /* world ranks */
};

/* Exits on wrong usage. */
void bench_parse_options(int argc, char **argv, struct bench_options *options);

/* Fills in the default roots. Returns false, and says why, if the options do not fit the job. */
bool bench_fit_options(struct bench_options *options, int world_size);

void bench_clear_options(struct bench_options *options);

#endif
