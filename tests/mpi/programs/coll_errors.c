/* Wrong and odd arguments under each of pvarium's algorithms. */
#include "coll_test.h"

static struct {
    int calls, class;
    MPI_Comm comm;
} handled;
static MPI_Comm comm, alone;
static MPI_Op users_op;

static void note_error(MPI_Comm *where, int *code, ...)
{
    handled.calls++;
    handled.comm = *where;
    MPI_Error_class(*code, &handled.class);
}

static void expect_mpis_error(const struct own *own, struct operands operands)
{
    handled.calls = 0;
    int hosts_status = call_hosts(own->collective, operands);
    assert_int_equal(handled.calls, 1);
    __typeof__(handled) hosts = handled;
    MPI_T_pvar_handle chosen = watch_choice(own->collective, own->algorithm);
    MPI_T_pvar_handle flat = watch_choice(own->collective, "flat");
    assert_int_equal(call_ours(own->collective, operands) == MPI_SUCCESS,
                     hosts_status == MPI_SUCCESS);
    assert_int_equal(handled.calls, 2);
    assert_int_equal(handled.class, hosts.class);
    assert_true(handled.comm == hosts.comm);
    assert_int_equal(final_count(chosen) + final_count(flat), 0);
}

#define REFUSES(member, value)                                                                     \
    (wrong = right, wrong.member = (value), expect_mpis_error(own, wrong))

TEST(wrong_arguments_meet_the_pmpi_own_error)
{
    MPI_Datatype uncommitted;
    OK(MPI_Type_contiguous(2, MPI_DOUBLE, &uncommitted));
    double in[4] = {0}, out[4];
    struct operands wrong, right = {in, out, 2, MPI_DOUBLE, MPI_SUM, 0, comm};
    EACH_OWN(own) {
        force(own->collective, own->algorithm);
        /* MPICH 4.0 checks a reduce only at its root, and no MPICH the count of all reductions. */
        right.comm = is(own->collective, "reduce") ? alone : comm;
        RUNS(own->collective, own->algorithm, call_ours(own->collective, right));
        REFUSES(comm, MPI_COMM_NULL);
        if (is(own->collective, "barrier"))
            continue;
        if (is(own->collective, "bcast") || !IS_MPICH)
            REFUSES(count, -1);
        right.op = users_op; /* MPICH 5 crashes on a null datatype with a predefined one */
        REFUSES(datatype, MPI_DATATYPE_NULL);
        REFUSES(datatype, uncommitted);
        right.op = MPI_SUM;
        if (is(own->collective, "bcast") || is(own->collective, "reduce")) {
            REFUSES(root, size);
            REFUSES(root, -7);
        }
        if (!is(own->collective, "bcast")) {
            REFUSES(op, MPI_OP_NULL);
            REFUSES(op, MPI_BAND);
        }
        if (is(own->collective, "allreduce")) {
            REFUSES(in, out);
            REFUSES(out, MPI_IN_PLACE);
        }
        RUNS(own->collective, own->algorithm, call_ours(own->collective, right));
    }
    OK(MPI_Type_free(&uncommitted));
}

/* Only the last rank is wrong, and it is a leaf of any tree. */
TEST(a_short_buffer_is_a_truncation_and_is_not_overrun)
{
    force("bcast", "hierarchical");
    for (int count = 4; count <= 400; count *= 100) {
        int data[400] = {[399] = rank == 0, [3] = rank == 0};
        handled.calls = 0;
        MPI_Bcast(data, rank == size - 1 ? count - 1 : count, MPI_INT, 0, comm);
        assert_int_equal(handled.calls, rank == size - 1);
        assert_int_equal(data[count - 1], rank < size - 1);
        assert_true(rank < size - 1 || (handled.class == MPI_ERR_TRUNCATE && handled.comm == comm));
    }
    EACH_OWN(own) {
        if (!is(own->collective, "reduce"))
            continue;
        force("reduce", own->algorithm);
        int in[3] = {0}, out[3] = {[2] = 9};
        handled.calls = 0;
        MPI_Reduce(in, out, rank == 0 ? 2 : 3, MPI_INT, MPI_SUM, 0, comm);
        assert_int_equal(handled.calls, rank == 0);
        assert_true(rank > 0 || (handled.class == MPI_ERR_TRUNCATE && handled.comm == comm));
    }
    force("allreduce", "hierarchical");
    expect_sum(comm, "hierarchical");
}

static int *int_at(const void *buffer, MPI_Aint offset)
{
    /* As a number, since MPI_BOTTOM is a null pointer. NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (int *)((uintptr_t)buffer + offset);
}

static void add_at_lower_bounds(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    MPI_Aint first, extent;
    MPI_Type_get_extent(*datatype, &(MPI_Aint){0}, &extent);
    MPI_Type_get_true_extent(*datatype, &first, &(MPI_Aint){0});
    for (MPI_Aint i = 0; i < *count; i++)
        *int_at(inout, first + i * extent) += *int_at(in, first + i * extent);
}

/* MPI libraries differ in these, so the oracle is arithmetic. */
TEST(absolute_addresses_and_negative_extents_work)
{
    static int data[300];
    MPI_Aint address;
    MPI_Datatype datatypes[2];
    OK(MPI_Get_address(data, &address));
    OK(MPI_Type_create_hindexed_block(1, 1, &address, MPI_INT, &datatypes[0]));
    OK(MPI_Type_create_resized(MPI_INT, 0, -(MPI_Aint)sizeof(int), &datatypes[1]));
    void *buffers[] = {MPI_BOTTOM, &data[299]};
    for (int kind = 0; kind < 2; kind++) {
        OK(MPI_Type_commit(&datatypes[kind]));
        EACH_OWN(own) {
            if (!is(own->collective, "allreduce"))
                continue;
            force("allreduce", own->algorithm);
            for (int i = 0; i < 300; i++)
                data[i] = i;
            RUNS("allreduce", own->algorithm,
                 MPI_Allreduce(MPI_IN_PLACE, buffers[kind], 300, datatypes[kind], users_op, comm));
            for (int i = 0; i < 300; i++)
                assert_int_equal(data[i], i * size);
        }
        force("bcast", "hierarchical");
        data[0] = data[299] = rank;
        RUNS("bcast", "hierarchical", MPI_Bcast(buffers[kind], 300, datatypes[kind], 1, comm));
        assert_true(data[0] == 1 && data[299] == 1);
        OK(MPI_Type_free(&datatypes[kind]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_arguments_meet_the_pmpi_own_error),
        cmocka_unit_test(absolute_addresses_and_negative_extents_work),
        cmocka_unit_test(a_short_buffer_is_a_truncation_and_is_not_overrun),
    };
    start_job(MPI_THREAD_SINGLE);
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_set_errhandler(WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_dup(MPI_COMM_SELF, &alone);
    MPI_Op_create(add_at_lower_bounds, true, &users_op);
    return RUN_JOB(tests);
}
