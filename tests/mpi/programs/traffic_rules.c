/* What holds for all counted calls: errors, callbacks, switches, timers and sizes. On one rank. */
#include "common/clock.h"
#include "traffic_test.h"

#include <sys/mman.h>
#include <unistd.h>

static char out[4096], in[4096];

static int to_self(int count, MPI_Datatype type, MPI_Comm comm)
{
    return MPI_Sendrecv(out, count, type, 0, 0, in, count, type, 0, 0, comm, MPI_STATUS_IGNORE);
}

/* Twice, since the second call takes a shorter way. */
static void expect_each_message_to_be(unsigned long long bytes, int count, MPI_Datatype type)
{
    for (int round = 0; round < 2; round++)
        COUNTS_AS("Sendrecv", bytes, to_self(count, type, WORLD));
}

static int errors_raised;
static jmp_buf *escape;

static void on_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    errors_raised++;
    if (escape)
        longjmp(*escape, 1);
}

static MPI_Comm forgiving_comm(void)
{
    MPI_Comm comm;
    MPI_Errhandler handler;
    OK(MPI_Comm_dup(WORLD, &comm));
    OK(MPI_Comm_create_errhandler(on_error, &handler));
    OK(MPI_Comm_set_errhandler(comm, handler));
    OK(MPI_Errhandler_free(&handler));
    return comm;
}

static int class_of(int code)
{
    OK(MPI_Error_class(code, &code));
    return code;
}

/* An error of ours would go to the fatal handler of MPI_COMM_WORLD. Newer MPICHs return success
 * after a handler. */
#define FAILS(name, ...)                                                                           \
    do {                                                                                           \
        errors_raised = 0;                                                                         \
        int hosts_class = class_of(PMPI_OWN(PMPI_##name)(__VA_ARGS__));                            \
        assert_int_equal(errors_raised, 1);                                                        \
        forget_calls();                                                                            \
        errors_raised = 0;                                                                         \
        assert_int_equal(class_of(MPI_##name(__VA_ARGS__)), hosts_class);                          \
        assert_int_equal(errors_raised, 1);                                                        \
        expect_only(#name, 1, 0);                                                                  \
    } while (0)

TEST(an_invalid_argument_meets_the_mpis_error_and_moves_nothing)
{
    MPI_Comm comm = forgiving_comm();
    MPI_T_pvar_session own_session = new_session();
    OK(to_self(1, MPI_INT, comm));
    struct by_peer messages = watch_peers(own_session, "messages_sent", comm);
    FAILS(Send, out, 1, MPI_DATATYPE_NULL, 0, 0, comm);
    FAILS(Send, out, -1, MPI_INT, 0, 0, comm);
    FAILS(Send, out, 1, MPI_INT, 1, 0, comm);
    FAILS(Send, out, 1, MPI_INT, -77, 0, comm);
    FAILS(Send, out, 1, MPI_INT, 0, -5, comm);
    FAILS(Recv, in, 1, MPI_INT, 9, 0, comm, MPI_STATUS_IGNORE);
    FAILS(Send_init, out, 1, MPI_INT, 0, 0, comm, NULL);
    FAILS(Bcast, in, 1, MPI_INT, 3, comm);
    FAILS(Gatherv, MPI_IN_PLACE, 0, MPI_INT, in, NULL, NULL, MPI_INT, 1000000, comm);
    FAILS(Comm_split, comm, 0, 0, NULL);
    FAILS(Allreduce, out, in, 1, MPI_INT, MPI_OP_NULL, comm);
#ifndef OPEN_MPI
    FAILS(Send, out, 1, (MPI_Datatype)12345, 0, 0, comm);
#endif
    expect_peer(own_session, messages, 0, 0);

    MPI_Request request;
    OK(MPI_Isend(out, 8, MPI_INT, 0, 0, comm, &request));
    forget_calls();
    errors_raised = 0;
    MPI_Recv(in, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    assert_int_equal(errors_raised, 1);
    expect_only("Recv", 1, 0);
    finish(&request);
    OK(MPI_Comm_free(&comm));
}

TEST(counting_goes_on_after_an_error_handler_has_jumped)
{
    static MPI_Comm comm;
    jmp_buf here;
    comm = forgiving_comm();
    escape = &here;
    if (!setjmp(here))
        MPI_Send(out, 1, MPI_INT, 1, 0, comm);
    expect_each_message_to_be(4, 1, MPI_INT);

    MPI_Errhandler handler;
    OK(MPI_File_create_errhandler((MPI_File_errhandler_function *)on_error, &handler));
    static MPI_File file;
    OK(MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
    OK(MPI_File_set_errhandler(file, handler));
    errors_raised = 0;
    if (!setjmp(here))
        MPI_File_write(file, out, -1, MPI_INT, MPI_STATUS_IGNORE);
    assert_int_equal(errors_raised, 1);
    escape = NULL;
    expect_each_message_to_be(4, 1, MPI_INT);
}

static int talk_when_copied(MPI_Comm comm, int key, void *extra, void *value, void *copy, int *flag)
{
    (void)key, (void)extra, (void)value, (void)copy;
    OK(to_self(1, MPI_INT, comm));
    *flag = true;
    return MPI_SUCCESS;
}

static int talk_when_deleted(MPI_Comm comm, int key, void *value, void *extra)
{
    (void)comm, (void)key, (void)value, (void)extra;
    OK(to_self(2, MPI_INT, WORLD));
    return MPI_SUCCESS;
}

TEST(calls_from_callbacks_are_the_applications)
{
    int key;
    MPI_Comm copy;
    MPI_T_pvar_session own_session = new_session();
    struct by_peer bytes = watch_peers(own_session, "bytes_sent", WORLD);
    OK(MPI_Comm_create_keyval(talk_when_copied, talk_when_deleted, &key, NULL));
    OK(MPI_Comm_set_attr(WORLD, key, NULL));
    OK(MPI_Comm_dup(WORLD, &copy));
    expect_peer(own_session, bytes, 0, 4);
    OK(MPI_Comm_free(&copy));
    expect_peer(own_session, bytes, 0, 8);
    OK(MPI_Comm_delete_attr(WORLD, key));
}

TEST(a_reused_datatype_handle_has_its_new_size)
{
    for (int length = 1; length < 50; length++) {
        MPI_Datatype type;
        OK(MPI_Type_contiguous(length, MPI_SHORT, &type));
        OK(MPI_Type_commit(&type));
        expect_each_message_to_be(6UL * length, 3, type);
        OK(MPI_Type_free(&type));
    }
}

TEST(datatypes_that_take_turns_keep_their_sizes)
{
    for (int round = 0; round < 3; round++) {
        COUNTS_AS("Sendrecv", 2, to_self(1, MPI_SHORT, WORLD));
        COUNTS_AS("Sendrecv", 8, to_self(1, MPI_DOUBLE, WORLD));
    }
}

static bool is_switched_on(MPI_T_cvar_handle cvar)
{
    int truth;
    OK(MPI_T_cvar_read(cvar, &truth));
    forget_calls();
    OK(to_self(1, MPI_INT, WORLD));
    expect_only("Sendrecv", truth, 4UL * truth);
    return truth;
}

TEST(the_cvar_and_pcontrol_are_one_switch)
{
    MPI_T_cvar_handle cvar = new_cvar("PVARIUM_TRAFFIC");
    OK(MPI_T_cvar_write(cvar, &(int){false}));
    assert_false(is_switched_on(cvar));
    OK(MPI_Pcontrol(2));
    assert_false(is_switched_on(cvar));
    OK(MPI_Pcontrol(1));
    assert_true(is_switched_on(cvar));
    OK(MPI_Pcontrol(-1, "a profiler's region"));
    assert_true(is_switched_on(cvar));
    OK(PMPI_Pcontrol(0));
    assert_false(is_switched_on(cvar));
    OK(MPI_T_cvar_write(cvar, &(int){true}));
    assert_true(is_switched_on(cvar));
}

TEST(a_request_made_while_off_counts_when_started)
{
    MPI_Request request;
    OK(MPI_Pcontrol(0));
    forget_calls();
    OK(MPI_Send_init(out, 5, MPI_INT, 0, 0, WORLD, &request));
    expect_only("Send_init", 0, 0);
    OK(MPI_Pcontrol(1));
    CHECK(20, Start, &request);
    OK(MPI_Recv(in, 5, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE));
    finish(&request);
    OK(MPI_Request_free(&request));
}

static int nap(void *extra, MPI_Status *status)
{
    (void)extra, (void)status;
    return usleep(30000);
}

static int succeed(void)
{
    return MPI_SUCCESS;
}

/* Returns the seconds that a slow MPI_Wait took at most. */
static double wait_slowly(void)
{
    MPI_Request request;
    OK(MPI_Grequest_start(nap, (void *)succeed, (void *)succeed, NULL, &request));
    OK(MPI_Grequest_complete(request));
    uint64_t began = clock_nanoseconds();
    OK(MPI_Wait(&request, &(MPI_Status){0})); /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker) */
    return clock_to_seconds(clock_nanoseconds() - began);
}

/* The first timed call uses the monotonic clock, and the second the cycle counter if it can. */
TEST(timers_agree_with_the_clock_and_run_only_while_started)
{
    MPI_T_pvar_session own = new_session();
    MPI_T_pvar_handle wait = new_pvar(own, "mpi_wait_time", MPI_T_PVAR_CLASS_TIMER);
    MPI_T_pvar_handle total = new_pvar(own, "mpi_time", MPI_T_PVAR_CLASS_TIMER);
    wait_slowly();
    OK(MPI_T_pvar_start(own, wait));
    assert_true(real_in(own, wait) == 0);
    for (int round = 0; round < 2; round++) {
        double most = wait_slowly(), seconds;
        OK(MPI_T_pvar_readreset(own, wait, &seconds));
        assert_true(seconds > 0.03 * 0.99 && seconds < most * 1.01);
    }
    assert_true(real_in(own, total) == 0);

    OK(MPI_T_pvar_start(own, total));
    wait_slowly();
    assert_true(real_in(own, total) == real_in(own, wait));
    OK(MPI_Barrier(WORLD));
    assert_true(real_in(own, total) > real_in(own, wait));
    OK(MPI_T_pvar_session_free(&own));
}

static void expect_bucket(MPI_T_pvar_session own, MPI_T_pvar_handle histogram, int bucket)
{
    unsigned long long counts[64];
    OK(MPI_T_pvar_readreset(own, histogram, counts));
    for (int i = 0; i < ARRAY_LENGTH(counts); i++)
        assert_int_equal(counts[i], i == bucket);
}

TEST(the_histogram_has_the_bounds_that_it_describes)
{
    static const int buckets[][2] = {{0, 0}, {1, 1},     {2, 2},    {3, 2},
                                     {4, 3}, {4095, 12}, {4096, 13}};
    MPI_T_pvar_session own = new_session();
    MPI_T_pvar_handle histogram = new_pvar(own, "message_sizes", MPI_T_PVAR_CLASS_COUNTER);
    for (int i = 0; i < ARRAY_LENGTH(buckets); i++) {
        OK(to_self(buckets[i][0], MPI_BYTE, WORLD));
        expect_bucket(own, histogram, buckets[i][1]);
    }
}

/* The same few pages over and over. */
static void *huge_buffer(size_t bytes)
{
    const size_t piece = 16 << 20;
    char *buffer = mmap(NULL, bytes + piece, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int file = memfd_create("huge", 0);
    assert_true(buffer != MAP_FAILED && ftruncate(file, piece) == 0);
    for (size_t at = 0; at < bytes; at += piece)
        assert_ptr_equal(mmap(buffer + at, piece, PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_FIXED | MAP_POPULATE, file, 0),
                         buffer + at);
    return buffer;
}

TEST(sizes_past_four_gibibytes)
{
    const int doubles = (1 << 29) + 3;
    const unsigned long long bytes = 8ULL * doubles;
    MPI_T_pvar_session own = new_session();
    MPI_T_pvar_handle histogram = new_pvar(own, "message_sizes", MPI_T_PVAR_CLASS_COUNTER);
    void *from = huge_buffer(bytes), *to = huge_buffer(bytes);
    MPI_Request request;
    MPI_Datatype huge;
    OK(MPI_Type_contiguous(doubles, MPI_DOUBLE, &huge));
    OK(MPI_Type_commit(&huge));
    CHECK(bytes, Isend, from, doubles, MPI_DOUBLE, 0, 0, WORLD, &request);
    CHECK(bytes, Recv, to, 1, huge, 0, 0, WORLD, MPI_STATUS_IGNORE);
    finish(&request);
    expect_bucket(own, histogram, 33);
    CHECK(bytes, Bcast, to, 1, huge, 0, WORLD);
#if MPI_VERSION >= 4
    COUNTS_AS("Irecv", 0, MPI_Irecv_c(to, bytes, MPI_BYTE, 0, 0, WORLD, &request));
    OK(MPI_Send(from, doubles, MPI_DOUBLE, 0, 0, WORLD));
    finish(&request);
    assert_int_equal(counted("mpi_irecv_bytes"), bytes);
#endif
    OK(MPI_Type_free(&huge));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invalid_argument_meets_the_mpis_error_and_moves_nothing),
        cmocka_unit_test(a_reused_datatype_handle_has_its_new_size),
        cmocka_unit_test(datatypes_that_take_turns_keep_their_sizes),
        cmocka_unit_test(the_cvar_and_pcontrol_are_one_switch),
        cmocka_unit_test(a_request_made_while_off_counts_when_started),
        cmocka_unit_test(timers_agree_with_the_clock_and_run_only_while_started),
        cmocka_unit_test(the_histogram_has_the_bounds_that_it_describes),
        cmocka_unit_test(sizes_past_four_gibibytes),
    };
    /* Without threads only, or MPICH holds a lock in callbacks that a second call would need. */
    const struct CMUnitTest nested[] = {
        cmocka_unit_test(calls_from_callbacks_are_the_applications),
        cmocka_unit_test(counting_goes_on_after_an_error_handler_has_jumped),
    };
    return argc > 1 && strcmp(argv[1], "nested") == 0 ? RUN_JOB(argv, nested)
                                                      : RUN_JOB(argv, tests);
}
