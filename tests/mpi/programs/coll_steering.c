/* The cvars that steer collectives, and the counters and the event that show them. It needs 8 ranks
 * on one node. The argument "threads" asks for MPI_THREAD_MULTIPLE. */
#include "coll_test.h"

#define BLOCKS in, 1, MPI_INT, out, 1, MPI_INT
#define TO_LIST in, 1, MPI_INT, out, ones, places, MPI_INT
#define SUM MPI_INT, MPI_SUM
#define EACH_CALL(X)                                                                               \
    X("barrier", Barrier, comm)                                                                    \
    X("bcast", Bcast, out, 1, MPI_INT, root, comm)                                                 \
    X("reduce", Reduce, in, out, 1, SUM, root, comm)                                               \
    X("allreduce", Allreduce, in, out, 1, SUM, comm)                                               \
    X("scan", Scan, in, out, 1, SUM, comm)                                                         \
    X("exscan", Exscan, in, out, 1, SUM, comm)                                                     \
    X("gather", Gather, BLOCKS, root, comm)                                                        \
    X("gatherv", Gatherv, TO_LIST, root, comm)                                                     \
    X("scatter", Scatter, BLOCKS, root, comm)                                                      \
    X("scatterv", Scatterv, in, ones, places, MPI_INT, out, 1, MPI_INT, root, comm)                \
    X("allgather", Allgather, BLOCKS, comm)                                                        \
    X("allgatherv", Allgatherv, TO_LIST, comm)                                                     \
    X("alltoall", Alltoall, BLOCKS, comm)                                                          \
    X("alltoallv", Alltoallv, in, ones, places, MPI_INT, out, ones, places, MPI_INT, comm)         \
    X("alltoallw", Alltoallw, in, ones, offsets, ints, out, ones, offsets, ints, comm)             \
    X("reduce_scatter", Reduce_scatter, in, out, ones, SUM, comm)                                  \
    X("reduce_scatter_block", Reduce_scatter_block, in, out, 1, SUM, comm)

#define NAME(name, ...) name,
static const char *const names[] = {EACH_CALL(NAME)};

static int call_by_name(const char *collective, MPI_Comm comm, int root)
{
    int in[8] = {0}, out[8] = {0}, ones[8], places[8], offsets[8];
    MPI_Datatype ints[8];
    for (int i = 0; i < 8; i++) {
        ones[i] = 1;
        places[i] = i;
        offsets[i] = i * (int)sizeof(int);
        ints[i] = MPI_INT;
    }
#define CALL_IF(name, function, ...)                                                               \
    if (is(collective, name))                                                                      \
        return MPI_##function(__VA_ARGS__);
    EACH_CALL(CALL_IF)
    return MPI_ERR_OTHER;
}

/* Twice, since the second call takes a shorter way. */
static void expect_everywhere(const char *for_own, const char *for_others)
{
    for (int i = 0; i < 2 * ARRAY_LENGTH(names); i++)
        RUNS(names[i / 2],
             i / 2 < 5 || is(names[i / 2], "allgather") || is(names[i / 2], "alltoall")
                 ? for_own
                 : for_others,
             call_by_name(names[i / 2], WORLD, 0));
}

TEST(all_are_the_mpis_until_selection_is_on)
{
    for (int counts = 1; counts >= 0; counts--) {
        set_int("PVARIUM_TRAFFIC", counts);
        choose("PVARIUM_COLL", "host");
        expect_everywhere("host", "host");
        choose("PVARIUM_COLL", "select");
        expect_everywhere("hierarchical", "flat");
    }
    set_int("PVARIUM_TRAFFIC", true);
}

TEST(an_intercommunicator_is_inter_even_when_forced)
{
    MPI_Comm half, inter;
    OK(MPI_Comm_split(WORLD, rank % 2, 0, &half));
    OK(MPI_Intercomm_create(half, 0, WORLD, 1 - rank % 2, 0, &inter));
    int root = rank % 2 ? 0 : rank == 0 ? MPI_ROOT : MPI_PROC_NULL;
    force("reduce", "tree");
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        if (!strstr(names[i], "scan"))
            RUNS(names[i], "inter", call_by_name(names[i], inter, root));
    force("reduce", "auto");
    OK(MPI_Comm_free(&inter));
    OK(MPI_Comm_free(&half));
    RUNS("barrier", "flat", MPI_Barrier(MPI_COMM_SELF));
}

TEST(each_switch_turns_just_its_own_off)
{
    static const char *const switches[] = {
        "PVARIUM_BARRIER_HIERARCHY",   "PVARIUM_BCAST_HIERARCHY", "PVARIUM_REDUCE_HIERARCHY",
        "PVARIUM_ALLREDUCE_HIERARCHY", "PVARIUM_SCAN_HIERARCHY",  "PVARIUM_COLL_HIERARCHY"};
    for (int off = 0; off < ARRAY_LENGTH(switches); off++) {
        set_int(switches[off], false);
        for (int i = 0; i < 5; i++)
            RUNS(names[i], i == off || off == 5 ? "flat" : "hierarchical",
                 call_by_name(names[i], WORLD, 0));
        set_int(switches[off], true);
    }
}

static void set_bytes(const char *name, long long bytes)
{
    OK(write_cvar(name, &bytes));
}

static void expect_at(const char *collective, int count, MPI_Datatype datatype,
                      const char *algorithm)
{
    static char in[1 << 20], out[1 << 20];
    RUNS(collective, algorithm,
         call_ours(collective, (struct operands){in, out, count, datatype, MPI_BOR, 0, WORLD}));
}

TEST(thresholds_and_caps_go_by_the_true_size)
{
    expect_at("bcast", 12287, MPI_BYTE, "hierarchical");
    expect_at("bcast", 12288 / 4, MPI_INT, "root_node_first");
    expect_at("bcast", 524287, MPI_BYTE, "root_node_first");
    expect_at("bcast", 524288 / 4, MPI_INT, "flat");
    expect_at("bcast", 1023, MPI_DOUBLE_INT, "hierarchical"); /* 12 bytes in an extent of 16 */
    set_bytes("PVARIUM_BCAST_SHORT_BYTES", 8);
    set_bytes("PVARIUM_BCAST_LONG_BYTES", 9);
    expect_at("bcast", 2, MPI_INT, "root_node_first");
    expect_at("bcast", 3, MPI_INT, "flat");
    set_int("PVARIUM_BCAST_MIN_RANKS", 9);

    static const char *const caps[] = {"PVARIUM_BCAST_HIERARCHY_MAX_BYTES",
                                       "PVARIUM_REDUCE_HIERARCHY_MAX_BYTES",
                                       "PVARIUM_ALLREDUCE_HIERARCHY_MAX_BYTES"};
    for (int capped = 0; capped < ARRAY_LENGTH(caps); capped++) {
        set_bytes(caps[capped], 40);
        for (int i = 0; i < ARRAY_LENGTH(caps); i++) {
            expect_at(names[1 + i], 10, MPI_INT, "hierarchical");
            expect_at(names[1 + i], 11, MPI_INT, i == capped ? "flat" : "hierarchical");
        }
        set_bytes(caps[capped], 0);
    }
}

TEST(a_forced_algorithm_runs_at_once_whatever_the_mode)
{
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        force(names[i], "host");
    expect_everywhere("host", "host");
    choose("PVARIUM_COLL", "host");
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        force(names[i], "flat");
    expect_everywhere("flat", "flat");
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        force(names[i], "auto");
    EACH_OWN(own) {
        force(own->collective, own->algorithm);
        RUNS(own->collective, own->algorithm, call_by_name(own->collective, WORLD, 0));
        RUNS("gather", "host", call_by_name("gather", WORLD, 0));
        force(own->collective, "auto");
        RUNS(own->collective, "host", call_by_name(own->collective, WORLD, 0));
    }
}

TEST(an_illegal_value_is_refused_and_changes_nothing)
{
    int scope, butterfly = item_value("PVARIUM_ALLREDUCE_ALGORITHM", "butterfly");
    const int illegal[] = {butterfly, 3, -1, 999};
    force("reduce", "star");
    for (int i = 0; i < ARRAY_LENGTH(illegal); i++)
        REFUSED(write_cvar("PVARIUM_REDUCE_ALGORITHM", &illegal[i]), INVALID);
    REFUSED(write_cvar("PVARIUM_BCAST_SHORT_BYTES", &(long long){-1}), INVALID);
    RUNS("reduce", "star", call_by_name("reduce", WORLD, 0));
    force("reduce", "auto");
    OK(MPI_T_cvar_get_info(cvar_index("PVARIUM_REDUCE_ALGORITHM"), NULL, NULL, NULL, NULL, NULL,
                           NULL, NULL, NULL, &scope));
    assert_int_equal(scope, MPI_T_SCOPE_ALL_EQ);
}

#if MPI_VERSION >= 4
static struct choice {
    int events, collective, algorithm, is_forced, ranks;
    long long bytes;
} heard;

static void hear(MPI_T_event_instance event, MPI_T_event_registration registration,
                 MPI_T_cb_safety safety, void *data)
{
    (void)registration, (void)safety, (void)data;
    void *fields[] = {&heard.collective, &heard.algorithm, &heard.is_forced, &heard.ranks,
                      &heard.bytes};
    for (int i = 0; i < ARRAY_LENGTH(fields); i++)
        OK(MPI_T_event_read(event, i, fields[i]));
    heard.events++;
}

static void expect_event(int collective, int algorithm, int is_forced, long long bytes)
{
    heard.events = 0;
    OK(call_by_name(names[collective], WORLD, 0));
    assert_true(heard.events == 1 && heard.collective == collective && heard.ranks == size);
    assert_int_equal(heard.algorithm, algorithm);
    assert_int_equal(heard.is_forced, is_forced);
    assert_int_equal(heard.bytes, bytes);
}

/* The numbers are released, so they stand here as numbers. */
TEST(each_choice_is_an_event)
{
    int index;
    MPI_T_event_registration registration;
    OK(MPI_T_event_get_index("coll_algorithm_chosen", &index));
    OK(MPI_T_event_handle_alloc(index, NULL, MPI_INFO_NULL, &registration));
    OK(MPI_T_event_register_callback(registration, MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_INFO_NULL,
                                     NULL, hear));
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        expect_event(i, 1, false, -1);
    choose("PVARIUM_COLL", "select");
    expect_event(3, 4, false, 4);
    expect_event(16, 2, false, -1);
    force("allreduce", "butterfly");
    expect_event(3, 8, true, 4);
    OK(MPI_T_event_handle_free(registration, NULL, NULL));
}
#endif

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_are_the_mpis_until_selection_is_on),
        cmocka_unit_test(an_intercommunicator_is_inter_even_when_forced),
        cmocka_unit_test(each_switch_turns_just_its_own_off),
        cmocka_unit_test(thresholds_and_caps_go_by_the_true_size),
        cmocka_unit_test(a_forced_algorithm_runs_at_once_whatever_the_mode),
        cmocka_unit_test(an_illegal_value_is_refused_and_changes_nothing),
#if MPI_VERSION >= 4
        cmocka_unit_test(each_choice_is_an_event),
#endif
    };
    start_job(is(argv[argc - 1], "threads") ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE);
    return RUN_JOB(tests);
}
