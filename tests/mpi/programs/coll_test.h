/* Helpers for the cmocka programs that test pvarium's collectives. */
#ifndef PVARIUM_TESTS_COLL_TEST_H
#define PVARIUM_TESTS_COLL_TEST_H

#include "job_test.h"

#include <ctype.h>
#include <stdio.h>

#define IS_MPICH (strstr(BUILT_MPI_NAME, "MPICH") != NULL)

static const struct own {
    const char *collective, *algorithm;
} own_algorithms[] = {
    {"barrier", "hierarchical"},   {"bcast", "hierarchical"}, {"bcast", "root_node_first"},
    {"reduce", "hierarchical"},    {"reduce", "star"},        {"reduce", "tree"},
    {"allreduce", "hierarchical"}, {"allreduce", "star"},     {"allreduce", "tree"},
    {"allreduce", "butterfly"},    {"scan", "hierarchical"},
};

#define EACH_OWN(own)                                                                              \
    for (const struct own *(own) = own_algorithms;                                                 \
         (own) < own_algorithms + ARRAY_LENGTH(own_algorithms); (own)++)

static inline bool is(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

static inline int write_cvar(const char *name, const void *value)
{
    MPI_T_cvar_handle handle = new_cvar(name);
    int status = MPI_T_cvar_write(handle, value);
    OK(MPI_T_cvar_handle_free(&handle));
    return status;
}

static inline void set_int(const char *name, int value)
{
    OK(write_cvar(name, &value));
}

/* -1 if the cvar's enum lacks the item. */
static inline int item_value(const char *cvar, const char *item)
{
    MPI_T_enum choices;
    int count, value;
    char name[64];
    OK(MPI_T_cvar_get_info(cvar_index(cvar), NULL, NULL, NULL, NULL, &choices, NULL, NULL, NULL,
                           NULL));
    OK(MPI_T_enum_get_info(choices, &count, NULL, NULL));
    for (int i = 0; i < count; i++) {
        OK(MPI_T_enum_get_item(choices, i, &value, name, &(int){sizeof name}));
        if (is(name, item))
            return value;
    }
    return -1;
}

static inline void choose(const char *cvar, const char *item)
{
    set_int(cvar, item_value(cvar, item));
}

static inline void force(const char *collective, const char *algorithm)
{
    char name[64];
    snprintf(name, sizeof name, "PVARIUM_%s_algorithm", collective);
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper(*letter);
    choose(name, algorithm);
}

static inline MPI_T_pvar_handle watch_counter(const char *name)
{
    return new_pvar(session, name, MPI_T_PVAR_CLASS_COUNTER);
}

static inline MPI_T_pvar_handle watch_choice(const char *collective, const char *algorithm)
{
    char name[64];
    snprintf(name, sizeof name, "coll_%s_%s", collective, algorithm);
    return watch_counter(name);
}

/* Also frees the handle. */
static inline unsigned long long final_count(MPI_T_pvar_handle handle)
{
    unsigned long long count = count_in(session, handle);
    OK(MPI_T_pvar_handle_free(session, &handle));
    return count;
}

#define RUNS(collective, algorithm, call)                                                          \
    do {                                                                                           \
        MPI_T_pvar_handle choices = watch_choice(collective, algorithm);                           \
        OK(call);                                                                                  \
        if (final_count(choices) != 1)                                                             \
            fail_msg("rank %d: %s did not run %s", rank, collective, algorithm);                   \
    } while (0)

struct operands {
    const void *in;
    void *out; /* a broadcast's buffer */
    int count;
    MPI_Datatype datatype;
    MPI_Op op;
    int root;
    MPI_Comm comm;
};

#define CALLER(name, FUNCTION)                                                                     \
    static inline int name(const char *collective, struct operands o)                              \
    {                                                                                              \
        if (is(collective, "barrier"))                                                             \
            return FUNCTION(PMPI_Barrier)(o.comm);                                                 \
        if (is(collective, "bcast"))                                                               \
            return FUNCTION(PMPI_Bcast)(o.out, o.count, o.datatype, o.root, o.comm);               \
        if (is(collective, "reduce"))                                                              \
            return FUNCTION(PMPI_Reduce)(o.in, o.out, o.count, o.datatype, o.op, o.root, o.comm);  \
        if (is(collective, "scan"))                                                                \
            return FUNCTION(PMPI_Scan)(o.in, o.out, o.count, o.datatype, o.op, o.comm);            \
        return FUNCTION(PMPI_Allreduce)(o.in, o.out, o.count, o.datatype, o.op, o.comm);           \
    }
#define AS_LINKED(name) name
CALLER(call_ours, AS_LINKED)
CALLER(call_hosts, PMPI_OWN)

/* That the ranks of `comm` sum their ranks plus one, by that algorithm. */
static inline void expect_sum(MPI_Comm comm, const char *algorithm)
{
    int own, ranks, sum = 0;
    MPI_Comm_rank(comm, &own);
    MPI_Comm_size(comm, &ranks);
    RUNS("allreduce", algorithm, MPI_Allreduce(&(int){own + 1}, &sum, 1, MPI_INT, MPI_SUM, comm));
    assert_int_equal(sum, ranks * (ranks + 1) / 2);
}

#define RUN_JOB(tests) (cmocka_run_group_tests(tests, NULL, NULL) || MPI_Finalize())

#endif
