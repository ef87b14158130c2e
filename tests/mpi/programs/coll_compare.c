/* Compares each of pvarium's algorithms with the MPI library's result, byte for byte and gaps
 * included. The argument has a letter for each rank, and ranks with the same letter must share a
 * node. */
#include "coll_test.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

enum {
    MARGIN = 64,
    GAPPED_EXTENT = 24,
    MOST_BYTES = 2 * MARGIN + 5000000
};

static const char *nodes;
static const MPI_Aint gapped_places[] = {-8, 4};
static MPI_Datatype gapped; /* two unsigneds, with a negative lower bound */
static MPI_Op adding, composing;
static char input[MOST_BYTES], untouched[MOST_BYTES], expected[MOST_BYTES], result[MOST_BYTES],
    unwanted[MOST_BYTES];

/* Of x -> a x + b in 16 bits. It is associative and does not commute. */
static unsigned compose(unsigned first, unsigned then)
{
    unsigned a = (first >> 16 | 1) * (then >> 16 | 1),
             b = (first & 0xffff) * (then >> 16 | 1) + then;
    return a << 16 | (b & 0xffff);
}

static unsigned *gapped_word(const void *buffer, ptrdiff_t index)
{
    return (unsigned *)((char *)buffer + index / 2 * GAPPED_EXTENT + gapped_places[index % 2]);
}

static void apply(char *in, char *inout, int count, MPI_Datatype datatype, bool commutes)
{
    bool is_gapped = datatype == gapped;
    for (ptrdiff_t i = 0; i < (is_gapped ? 2 * count : count); i++) {
        unsigned lower = is_gapped ? *gapped_word(in, i) : ((unsigned *)in)[i];
        unsigned *higher = is_gapped ? gapped_word(inout, i) : (unsigned *)inout + i;
        *higher = commutes ? lower + *higher : compose(lower, *higher);
    }
}

static void add_all(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    apply(in, inout, *count, *datatype, true);
}

static void compose_all(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    apply(in, inout, *count, *datatype, false);
}

struct kind {
    MPI_Datatype datatype;
    MPI_Op op;
    int extent;
};

static void fill(struct kind kind, int count, size_t bytes)
{
    static uint64_t noise;
    for (size_t i = 0; i < bytes; i += 8) {
        noise = noise * 6364136223846793005U + 2 * (uint64_t)rank + 1;
        memcpy(input + i, &(uint64_t){noise ^ noise >> 32}, 8);
    }
    for (ptrdiff_t i = 0; i < count && (kind.datatype == MPI_DOUBLE || kind.op == MPI_MAXLOC); i++)
        *(double *)(input + MARGIN + i * kind.extent) = input[MARGIN + i * kind.extent] % 16;
}

static bool are_consecutive(void)
{
    for (int i = 1; i < size; i++)
        if (nodes[i] != nodes[i - 1] && strchr(nodes, nodes[i]) < nodes + i)
            return false;
    return true;
}

static const char *what_runs(const struct own *own, struct kind kind)
{
    if (is(own->collective, "scan"))
        return are_consecutive() ? own->algorithm : "flat";
    bool reorders = strstr(own->collective, "reduce") && is(own->algorithm, "hierarchical");
    return reorders && kind.op == composing ? "flat" : own->algorithm;
}

/* The padding of a C struct is nobody's, and hosts do copy it. */
static void clear_padding(char *buffer, int count)
{
    for (ptrdiff_t i = 0; i < count; i++)
        memset(buffer + MARGIN + 16 * i + 12, 0, 4);
}

/* MPICH 4.0's reduce gives wrong sums on uneven nodes, so its allreduce stands in. And other MPI
 * libraries corrupt their heap on a negative lower bound, so they get those words without gaps. */
static void ask_the_mpi(const char *collective, struct operands operands)
{
    bool reduces = strstr(collective, "reduce") != NULL;
    if (!reduces || operands.datatype != gapped) {
        OK(call_hosts(reduces ? "allreduce" : collective, operands));
        return;
    }
    static unsigned words[MOST_BYTES / sizeof(unsigned)];
    for (int i = 0; i < 2 * operands.count; i++)
        words[i] = *gapped_word(operands.in, i);
    OK(PMPI_OWN(PMPI_Allreduce)(MPI_IN_PLACE, words, 2 * operands.count, MPI_UNSIGNED, operands.op,
                                operands.comm));
    for (int i = 0; i < 2 * operands.count; i++)
        *gapped_word(operands.out, i) = words[i];
}

static void compare(const struct own *own, struct kind kind, struct operands operands,
                    bool in_place)
{
    if (kind.datatype == gapped && is(what_runs(own, kind), "flat"))
        return; /* that is the MPI library's call, faults included */
    size_t bytes = (size_t)operands.count * kind.extent + 2 * (size_t)MARGIN;
    fill(kind, operands.count, bytes);
    int own_rank;
    MPI_Comm_rank(operands.comm, &own_rank);
    bool is_root = own_rank == operands.root;
    in_place = is(own->collective, "bcast")
                   ? is_root
                   : in_place && (is_root || !is(own->collective, "reduce"));
    memcpy(untouched, input, bytes);
    memset(expected, 0x5a, bytes);
    if (in_place)
        memcpy(expected, input, bytes);
    memcpy(result, expected, bytes);

    operands.datatype = kind.datatype;
    operands.op = kind.op;
    operands.in = input + MARGIN;
    bool is_reduce = is(own->collective, "reduce");
    operands.out = (is_reduce && !is_root ? unwanted : expected) + MARGIN;
    ask_the_mpi(own->collective, operands);
    operands.in = in_place ? MPI_IN_PLACE : operands.in;
    operands.out = is_reduce && !is_root ? NULL : result + MARGIN;
    RUNS(own->collective, what_runs(own, kind), call_ours(own->collective, operands));
    if (kind.op == MPI_MAXLOC) {
        clear_padding(result, operands.count);
        clear_padding(expected, operands.count);
    }
    if (memcmp(result, expected, bytes) != 0 || memcmp(input, untouched, bytes) != 0)
        fail_msg("rank %d: %s %s differs for %d elements of %d bytes, root %d%s", rank,
                 own->collective, own->algorithm, operands.count, kind.extent, operands.root,
                 in_place ? ", in place" : "");
}

static void compare_all(MPI_Comm comm, bool only_node_aware)
{
    const struct kind kinds[] = {
        {MPI_UNSIGNED, MPI_SUM, 4},       {MPI_UNSIGNED, composing, 4},
        {gapped, adding, GAPPED_EXTENT},  {gapped, composing, GAPPED_EXTENT},
        {MPI_DOUBLE, MPI_SUM, 8},         {MPI_UNSIGNED, adding, 4},
        {MPI_DOUBLE_INT, MPI_MAXLOC, 16}, {MPI_BYTE, MPI_BXOR, 1}};
    static const int counts[] = {0, 1, 12, 13, 300, 5001, 16390, 70001};
    EACH_OWN(own) {
        if (is(own->collective, "barrier") || (only_node_aware && !strchr("hr", own->algorithm[0])))
            continue;
        force(own->collective, own->algorithm);
        for (int k = 0; k < (only_node_aware ? 4 : ARRAY_LENGTH(kinds)); k++) {
            for (int c = 0; c < ARRAY_LENGTH(counts) - (k > 1 ? 2 : 0); c++) {
                struct operands operands = {
                    .count = counts[c], .root = random_below(size), .comm = comm};
                compare(own, kinds[k], operands, random_below(2));
            }
        }
        for (int root = 0; root < size; root++)
            for (int k = 0; k < 2; k++)
                compare(own, kinds[k], (struct operands){.count = 3, .root = root, .comm = comm},
                        root % 2);
        if (size <= 3) /* two segments */
            compare(own, kinds[0],
                    (struct operands){.count = 1100000, .root = size - 1, .comm = comm}, false);
    }
}

static int ranks_on_node(void)
{
    int count = 0;
    for (int i = 0; i < size; i++)
        count += nodes[i] == nodes[rank];
    return count;
}

TEST(the_nodes_are_as_asked)
{
    MPI_Comm node;
    int count, first = rank;
    OK(PMPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node));
    OK(MPI_Comm_size(node, &count));
    OK(MPI_Bcast(&first, 1, MPI_INT, 0, node));
    assert_int_equal(strlen(nodes), size);
    assert_int_equal(count, ranks_on_node());
    assert_int_equal(first, strchr(nodes, nodes[rank]) - nodes);
    OK(MPI_Comm_free(&node));
}

TEST(all_agree_with_the_mpi)
{
    MPI_T_pvar_handle stages = watch_counter("node_stages_in_memory");
    set_int("PVARIUM_BCAST_SHARED_MAX_BYTES", 1000000);
    compare_all(WORLD, false);
    assert_int_equal(final_count(stages) > 0, ranks_on_node() > 1);
}

TEST(so_do_the_stages_that_are_the_mpis_call)
{
    MPI_T_pvar_handle in_memory = watch_counter("node_stages_in_memory");
    MPI_T_pvar_handle by_host = watch_counter("node_stages_by_host");
    set_int("PVARIUM_COLL_SHARED_MEMORY", false);
    compare_all(WORLD, true);
    set_int("PVARIUM_COLL_SHARED_MEMORY", true);
    assert_int_equal(final_count(in_memory), 0);
    assert_int_equal(final_count(by_host) > 0, ranks_on_node() > 1 || size == 1);
}

/* The clock is the same on all hosts of a test. */
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void expect_barriers_to_hold(MPI_Comm comm)
{
    force("barrier", "hierarchical");
    for (int late = size - 1; late >= 0; late -= 1 + size / 4) {
        usleep(rank == late ? 5000 : 0);
        double came = now();
        RUNS("barrier", "hierarchical", MPI_Barrier(comm));
        double left = now();
        OK(PMPI_OWN(PMPI_Bcast)(&came, 1, MPI_DOUBLE, late, WORLD));
        assert_true(left >= came);
    }
}

TEST(nobody_leaves_a_barrier_before_all_have_come)
{
    expect_barriers_to_hold(WORLD);
    set_int("PVARIUM_COLL_SHARED_MEMORY", false);
    expect_barriers_to_hold(WORLD);
    set_int("PVARIUM_COLL_SHARED_MEMORY", true);
}

/* Past eight communicators there is none for the MPI library's call on the node. */
TEST(so_do_the_stages_by_messages_in_another_rank_order)
{
    MPI_Comm comms[9];
    force("allreduce", "hierarchical");
    set_int("PVARIUM_COLL_SHARED_MEMORY", false);
    for (int i = 0; i < ARRAY_LENGTH(comms); i++) {
        OK(MPI_Comm_split(WORLD, 0, -rank, &comms[i]));
        expect_sum(comms[i], "hierarchical");
    }
    MPI_T_pvar_handle stages = watch_counter("node_stages_by_messages");
    compare_all(comms[8], true);
    expect_barriers_to_hold(comms[8]);
    assert_true(final_count(stages) > 0 || ranks_on_node() == 1 || ranks_on_node() == size);
    set_int("PVARIUM_COLL_SHARED_MEMORY", true);
    for (int i = 0; i < ARRAY_LENGTH(comms); i++)
        OK(MPI_Comm_free(&comms[i]));
}

/* Sums of these depend on their order, and a maximum on which operand is NaN. */
TEST(an_allreduce_gives_all_ranks_the_same_bits)
{
    double *values = (double *)input;
    EACH_OWN(own) {
        for (int count = 3; is(own->collective, "allreduce") && count < 30000; count *= 20) {
            force("allreduce", own->algorithm);
            for (int i = 0; i < count; i++)
                values[i] = i % 3 == 0 && i / 3 % size == rank
                                ? NAN
                                : (rank % 2 ? 1e9 : 0.1) / (rank + i + 3);
            for (int max = 0; max < 2; max++) {
                RUNS("allreduce", own->algorithm,
                     MPI_Allreduce(values, result, count, MPI_DOUBLE, max ? MPI_MAX : MPI_SUM,
                                   WORLD));
                memcpy(expected, result, 8 * (size_t)count);
                OK(PMPI_OWN(PMPI_Bcast)(expected, count, MPI_DOUBLE, 0, WORLD));
                assert_memory_equal(result, expected, 8 * (size_t)count);
            }
        }
    }
}

/* Each call comes twice, since the second may find the first in the cache. */
static void expect_few_to_agree(MPI_Datatype datatype, MPI_Op op, const void *own, size_t bytes)
{
    for (int round = 0; round < 2; round++) {
        memset(result, 0, bytes);
        OK(PMPI_OWN(PMPI_Allreduce)(own, expected, 2, datatype, op, WORLD));
        RUNS("allreduce", "hierarchical", MPI_Allreduce(own, result, 2, datatype, op, WORLD));
        assert_memory_equal(result, expected, bytes);
    }
}

#define FEW_AGREE(Number, datatype, unit)                                                          \
    expect_few_to_agree(                                                                           \
        datatype, *op,                                                                             \
        (__typeof__(Number)[]){(Number)(unit) * (Number)(rank - 1), (Number)(7 - 5 * rank)},       \
        2 * sizeof(Number))

TEST(reductions_of_a_few_numbers_agree_with_the_mpi)
{
    const MPI_Op ops[] = {MPI_SUM, MPI_MAX, MPI_MIN};
    force("allreduce", "hierarchical");
    for (const MPI_Op *op = ops; op < ops + ARRAY_LENGTH(ops); op++) {
        FEW_AGREE(double, MPI_DOUBLE, 0.25);
        FEW_AGREE(double, MPI_DOUBLE_PRECISION, 0.25);
        FEW_AGREE(float, MPI_FLOAT, 0.25);
        FEW_AGREE(float, MPI_REAL, 0.25);
        FEW_AGREE(int, MPI_INT, 70000);
        FEW_AGREE(int, MPI_INTEGER, 70000);
        FEW_AGREE(int32_t, MPI_INT32_T, 70000);
        FEW_AGREE(int64_t, MPI_INT64_T, 5000000000);
        FEW_AGREE(long, MPI_LONG, 5000000000);
        FEW_AGREE(long long, MPI_LONG_LONG, 5000000000);
    }
}

TEST(a_repeated_call_follows_each_new_setting)
{
    MPI_T_pvar_handle in_memory = watch_counter("node_stages_in_memory");
    force("allreduce", "hierarchical");
    expect_sum(WORLD, "hierarchical");
    force("allreduce", "star");
    expect_sum(WORLD, "star");
    force("allreduce", "hierarchical");
    expect_sum(WORLD, "hierarchical");
    unsigned long long stages = count_in(session, in_memory);
    set_int("PVARIUM_COLL_SHARED_MEMORY", false);
    expect_sum(WORLD, "hierarchical");
    set_int("PVARIUM_COLL_SHARED_MEMORY", true);
    assert_int_equal(final_count(in_memory), stages);
}

/* The second operation may get the handle of the first. */
TEST(a_repeated_call_notices_that_its_operation_no_longer_commutes)
{
    force("allreduce", "hierarchical");
    for (int commutes = 1; commutes >= 0; commutes--) {
        MPI_Op op;
        OK(MPI_Op_create(add_all, commutes, &op));
        RUNS("allreduce", commutes ? "hierarchical" : "flat",
             MPI_Allreduce(&rank, result, 1, MPI_UNSIGNED, op, WORLD));
        OK(MPI_Op_free(&op));
    }
}

TEST(the_ranks_of_a_broadcast_may_differ_in_datatype)
{
    force("bcast", "hierarchical");
    for (int root = 0; root < size && root < 2; root++) {
        unsigned words[4][6] = {0};
        unsigned *second[] = {rank % 2 ? &words[1][4] : &words[0][2],
                              rank % 2 ? &words[2][1] : &words[0][3]};
        *second[0] = rank == root ? 7 : 0;
        *second[1] = rank == root ? 8 : 0;
        RUNS("bcast", "hierarchical",
             rank % 2 ? MPI_Bcast(words[1], 2, gapped, root, WORLD)
                      : MPI_Bcast(words, 4, MPI_UNSIGNED, root, WORLD));
        assert_true(*second[0] == 7 && *second[1] == 8);
    }
}

/* Only some MPI libraries take a predefined operation on a duplicate. */
static bool can_sum(MPI_Datatype datatype)
{
    MPI_Comm alone;
    OK(MPI_Comm_dup(MPI_COMM_SELF, &alone));
    OK(MPI_Comm_set_errhandler(alone, MPI_ERRORS_RETURN));
    int status = PMPI_OWN(PMPI_Allreduce)(input, result, 1, datatype, MPI_SUM, alone);
    OK(MPI_Comm_free(&alone));
    return status == MPI_SUCCESS;
}

TEST(the_ranks_of_a_reduction_may_differ_in_a_duplicate_datatype)
{
    MPI_Datatype duplicate;
    OK(MPI_Type_dup(MPI_UNSIGNED, &duplicate));
    const MPI_Op ops[] = {adding, can_sum(duplicate) ? MPI_SUM : adding};
    unsigned *words = (unsigned *)input, *sums = (unsigned *)result;
    EACH_OWN(own) {
        for (int i = 0; !strchr("b", own->collective[0]) && i < 6; i++) {
            int count = i < 4 ? 1 : 3000, ranks = is(own->collective, "scan") ? rank + 1 : size;
            force(own->collective, own->algorithm);
            words[count - 1] = 1;
            RUNS(own->collective, what_runs(own, (struct kind){.op = adding}),
                 call_ours(own->collective, (struct operands){words, sums, count,
                                                              rank % 2 ? duplicate : MPI_UNSIGNED,
                                                              ops[i % 2], 0, WORLD}));
            assert_true(sums[count - 1] == (unsigned)ranks ||
                        (rank > 0 && is(own->collective, "reduce")));
        }
    }
    OK(MPI_Type_free(&duplicate));
}

/* Each rank takes its own one of the forms, of which the last is in place. */
static void compare_exchange(bool gathers, int pairs, int form)
{
    size_t bytes = (size_t)size * pairs * GAPPED_EXTENT + 2 * (size_t)MARGIN;
    fill((struct kind){0}, 0, bytes);
    memcpy(expected, input, bytes);
    memcpy(result, input, bytes);
    bool gives_gapped = form & 1, takes_gapped = form & 2;
    const void *given = form & 4 ? MPI_IN_PLACE : input + MARGIN;
#define EXCHANGE(function, output)                                                                 \
    function(given, pairs *(gives_gapped ? 1 : 2), gives_gapped ? gapped : MPI_UNSIGNED,           \
             (output) + MARGIN, pairs * (takes_gapped ? 1 : 2),                                    \
             takes_gapped ? gapped : MPI_UNSIGNED, WORLD)
    OK(EXCHANGE((gathers ? PMPI_OWN(PMPI_Allgather) : PMPI_OWN(PMPI_Alltoall)), expected));
    RUNS(gathers ? "allgather" : "alltoall", ranks_on_node() == size ? "hierarchical" : "flat",
         EXCHANGE((gathers ? MPI_Allgather : MPI_Alltoall), result));
    if (memcmp(result, expected, bytes) != 0)
        fail_msg("rank %d: %d pairs differ in form %d", rank, pairs, form);
}

TEST(exchanges_agree_with_the_mpi_whatever_datatype_each_rank_has)
{
    static const int pairs[] = {0, 1, 1, 3, 6, 7, 400, 4096, 4097};
    force("allgather", "hierarchical");
    force("alltoall", "hierarchical");
    for (int i = 0; i < (ranks_on_node() == size ? 2 * ARRAY_LENGTH(pairs) : 4); i++)
        for (int in_place = 0; in_place <= 4; in_place += 4)
            for (int shift = 0; shift < 5; shift++)
                compare_exchange(i % 2, pairs[i / 2],
                                 (shift < 4 ? (rank + shift) % 4 : 0) + in_place);
}

/* The root runs ahead by more than the rings hold. */
TEST(calls_that_overlap_keep_their_data_apart)
{
    force("bcast", "hierarchical");
    force("reduce", "hierarchical");
    usleep(rank == size - 1 ? 20000 : 0);
    for (int i = 0; i < 160; i++) {
        int count = i % 80 < 35 ? 1 : i % 80 < 70 ? 50 : 300, data[300], sum[300];
        data[count - 1] = rank == 0 || i >= 80 ? i : -1;
        OK(i < 80 ? MPI_Bcast(data, count, MPI_INT, 0, WORLD)
                  : MPI_Reduce(data, sum, count, MPI_UNSIGNED, MPI_SUM, size - 1, WORLD));
        assert_int_equal(data[count - 1], i);
        assert_true(i < 80 || rank < size - 1 || sum[count - 1] == i * size);
        usleep(i == 79 && rank == size - 1 ? 20000 : 0);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nodes_are_as_asked),
        cmocka_unit_test(all_agree_with_the_mpi),
        cmocka_unit_test(so_do_the_stages_that_are_the_mpis_call),
        cmocka_unit_test(so_do_the_stages_by_messages_in_another_rank_order),
        cmocka_unit_test(nobody_leaves_a_barrier_before_all_have_come),
        cmocka_unit_test(an_allreduce_gives_all_ranks_the_same_bits),
        cmocka_unit_test(reductions_of_a_few_numbers_agree_with_the_mpi),
        cmocka_unit_test(a_repeated_call_follows_each_new_setting),
        cmocka_unit_test(a_repeated_call_notices_that_its_operation_no_longer_commutes),
        cmocka_unit_test(the_ranks_of_a_broadcast_may_differ_in_datatype),
        cmocka_unit_test(the_ranks_of_a_reduction_may_differ_in_a_duplicate_datatype),
        cmocka_unit_test(exchanges_agree_with_the_mpi_whatever_datatype_each_rank_has),
        cmocka_unit_test(calls_that_overlap_keep_their_data_apart),
    };
    nodes = argv[argc - 1];
    start_job(MPI_THREAD_SINGLE);
    MPI_Datatype pair;
    MPI_Type_create_hindexed_block(2, 1, gapped_places, MPI_UNSIGNED, &pair);
    MPI_Type_create_resized(pair, -12, GAPPED_EXTENT, &gapped);
    MPI_Type_commit(&gapped);
    MPI_Type_free(&pair);
    MPI_Op_create(add_all, true, &adding);
    MPI_Op_create(compose_all, false, &composing);
    return cmocka_run_group_tests(tests, NULL, NULL) || MPI_Type_free(&gapped) || MPI_Finalize();
}
