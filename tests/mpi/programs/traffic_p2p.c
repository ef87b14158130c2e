/* Every point-to-point call, wait, test and probe. Each rank sends to the next. */
#include "traffic_test.h"

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it loses track of requests in macros */
static int out[64], in[64];
static MPI_Request request, receive;
static MPI_T_pvar_session peer_session;
static struct by_peer messages, bytes;

static int watch_sends(void **state)
{
    (void)state;
    peer_session = new_session();
    messages = watch_peers(peer_session, "messages_sent", WORLD);
    bytes = watch_peers(peer_session, "bytes_sent", WORLD);
    return 0;
}

static void expect_sent(unsigned long long count, unsigned long long size_of_each)
{
    expect_peer(peer_session, messages, next, count);
    expect_peer(peer_session, bytes, next, count * size_of_each);
}

static void post(void)
{
    CHECK_SIZED(0, Irecv, in, 10, MPI_INT, previous, 0, WORLD, &receive);
    OK(MPI_Barrier(WORLD));
}

#define TWO_TRIPLES out, 2, triple, next, 0, WORLD
#define EACH_FORM(blocking, nonblocking)                                                           \
    post();                                                                                        \
    CHECK_SIZED(24, blocking, TWO_TRIPLES);                                                        \
    finish(&receive);                                                                              \
    post();                                                                                        \
    CHECK_SIZED(24, nonblocking, TWO_TRIPLES, &request);                                           \
    finish(&receive);                                                                              \
    finish(&request);                                                                              \
    expect_sent(2, 24);                                                                            \
    CHECK_SIZED(0, blocking##_init, TWO_TRIPLES, &request);                                        \
    start_twice();

static void start_twice(void)
{
    expect_sent(0, 0);
    for (int round = 0; round < 2; round++) {
        post();
        CHECK(24, Start, &request);
        finish(&receive);
        finish(&request);
    }
    OK(MPI_Request_free(&request));
    expect_sent(2, 24);
}

TEST(sends_in_every_mode)
{
    static char buffer[4096];
    OK(MPI_Buffer_attach(buffer, sizeof buffer));
    EACH_FORM(Send, Isend)
    EACH_FORM(Ssend, Issend)
    EACH_FORM(Rsend, Irsend)
    EACH_FORM(Bsend, Ibsend)
#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
    COUNTS_AS("Buffer_flush", 0, MPI_Buffer_flush());
    OK(MPI_Comm_attach_buffer(MPI_COMM_SELF, MPI_BUFFER_AUTOMATIC, 0));
    CHECK(0, Comm_flush_buffer, MPI_COMM_SELF);
    CHECK(0, Buffer_iflush, &request);
    finish(&request);
    CHECK(0, Comm_iflush_buffer, MPI_COMM_SELF, &request);
    finish(&request);
    CHECK_SIZED(0, Comm_detach_buffer, MPI_COMM_SELF, &(void *){NULL}, &(count_t){0});
#endif
    CHECK_SIZED(0, Buffer_detach, &(void *){NULL}, &(count_t){0});
}

static void send_a_triple(void)
{
    finish(&request);
    OK(MPI_Isend(out, 1, triple, next, 0, WORLD, &request));
}

TEST(receives_count_what_arrives)
{
    MPI_Status status;
    MPI_Message message;
    request = MPI_REQUEST_NULL;
    send_a_triple();
    CHECK(0, Probe, previous, 0, WORLD, &status);
    CHECK(0, Iprobe, previous, 0, WORLD, &(int){0}, &status);
    CHECK_SIZED(12, Recv, in, 10, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE);
    send_a_triple();
    status.MPI_SOURCE = -1;
    CHECK_SIZED(12, Recv, in, 4, triple, previous, MPI_ANY_TAG, WORLD, &status);
    assert_int_equal(status.MPI_SOURCE, previous);
    send_a_triple();
    CHECK(0, Mprobe, previous, 0, WORLD, &message, &status);
    CHECK_SIZED(12, Mrecv, in, 10, MPI_INT, &message, MPI_STATUS_IGNORE);
    send_a_triple();
    OK(MPI_Probe(previous, 0, WORLD, &status));
    CHECK(0, Improbe, previous, 0, WORLD, &(int){0}, &message, &status);
    CHECK_SIZED(0, Imrecv, in, 10, MPI_INT, &message, &receive);
    finish(&receive);
    assert_int_equal(counted("mpi_imrecv_bytes"), 12);
    finish(&request);
}

enum {
    MANY = 50,
    WAYS_TO_COMPLETE = 8
};

/* Returns how many it has completed. */
static int complete(int way, int count, MPI_Request *requests)
{
    int done = 1, index = 0, indices[MANY];
    MPI_Status *volatile ignored = MPI_STATUSES_IGNORE; /* or GCC takes it for an empty array */
    while (requests[index] == MPI_REQUEST_NULL)
        index++;
    OK(way == 0   ? MPI_Wait(&requests[index], MPI_STATUS_IGNORE)
       : way == 1 ? MPI_Test(&requests[index], &done, MPI_STATUS_IGNORE)
       : way == 2 ? MPI_Waitany(count, requests, &index, MPI_STATUS_IGNORE)
       : way == 3 ? MPI_Testany(count, requests, &index, &done, MPI_STATUS_IGNORE)
       : way == 4 ? MPI_Waitsome(count, requests, &done, indices, ignored)
       : way == 5 ? MPI_Testsome(count, requests, &done, indices, ignored)
       : way == 6 ? MPI_Waitall(count, requests, ignored)
                  : MPI_Testall(count, requests, &done, ignored));
    return way >= 6 ? done * count : done;
}

TEST(a_receive_counts_what_has_arrived_however_it_is_completed)
{
    static int room[MANY][64];
    MPI_Request requests[MANY];
    for (int round = 0; round < 2 * WAYS_TO_COMPLETE; round++) {
        int count = round % 2 ? MANY : 3;
        forget_calls();
        for (int i = 0; i < count; i++)
            OK(MPI_Irecv(room[i], 64, MPI_INT, i % 2 ? previous : MPI_ANY_SOURCE, i, WORLD,
                         &requests[i]));
        for (int i = 0; i < count; i++)
            OK(MPI_Send(out, i, MPI_INT, next, i, WORLD));
        for (int left = count; left > 0;)
            left -= complete(round / 2, count, requests);
        assert_int_equal(counted("mpi_irecv_bytes"), sizeof(int) * count * (count - 1) / 2);
        OK(MPI_Barrier(WORLD));
    }
}

TEST(a_cancelled_receive_has_no_bytes)
{
    MPI_Status status;
    int is_cancelled;
    CHECK_SIZED(0, Irecv, in, 10, MPI_INT, previous, 99, WORLD, &receive);
    OK(MPI_Cancel(&receive));
    OK(MPI_Wait(&receive, &status));
    OK(MPI_Test_cancelled(&status, &is_cancelled));
    assert_true(is_cancelled && counted("mpi_irecv_bytes") == 0);
}

TEST(exchanges_count_their_sending_half)
{
    CHECK_SIZED(12, Sendrecv, out, 1, triple, next, 0, in, 9, MPI_INT, previous, 0, WORLD,
                MPI_STATUS_IGNORE);
    CHECK_SIZED(12, Sendrecv_replace, in, 3, MPI_INT, next, 0, previous, 0, WORLD,
                MPI_STATUS_IGNORE);
    expect_sent(2, 12);
#ifdef MPI_SESSION_NULL
    CHECK_SIZED(12, Isendrecv, out, 3, MPI_INT, next, 0, in, 9, MPI_INT, previous, 0, WORLD,
                &request);
    finish(&request);
    CHECK_SIZED(12, Isendrecv_replace, in, 3, MPI_INT, next, 0, previous, 0, WORLD, &request);
    finish(&request);
    expect_sent(2, 12);
#endif
}

TEST(a_persistent_request_outlives_its_datatype_and_communicator)
{
    MPI_Request both[2];
    MPI_Datatype type;
    MPI_Comm backwards;
    OK(MPI_Comm_split(WORLD, 0, -rank, &backwards));
    OK(MPI_Type_dup(triple, &type));
    CHECK_SIZED(0, Recv_init, in, 9, MPI_INT, size - 1 - previous, 0, backwards, &both[0]);
    CHECK_SIZED(0, Send_init, out, 3, type, size - 1 - next, 0, backwards, &both[1]);
    OK(MPI_Type_free(&type));
    OK(MPI_Comm_free(&backwards));
    CHECK(36, Startall, 2, both);
    CHECK(0, Waitall, 2, both, (MPI_Status[2]){0});
    expect_sent(1, 36);

    /* The send's handle is now likely to come back as a receive's. */
    OK(MPI_Request_free(&both[1]));
    OK(MPI_Recv_init(in, 9, MPI_INT, MPI_PROC_NULL, 0, WORLD, &both[1]));
    CHECK(0, Start, &both[1]);
    finish(&both[1]);
    OK(MPI_Request_free(&both[1]));
    OK(MPI_Request_free(&both[0]));
    expect_sent(0, 0);
}

/* Open MPI then swaps the request for another. */
TEST(a_buffered_send_is_started_again_while_its_message_is_under_way)
{
    enum {
        LONG = 100000
    };
    static char buffer[5 * LONG], message[LONG];
    OK(MPI_Buffer_attach(buffer, sizeof buffer));
    OK(MPI_Bsend_init(message, LONG, MPI_CHAR, next, 0, WORLD, &request));
    for (int round = 0; round < 4; round++) {
        OK(MPI_Pcontrol(round != 1));
        OK(round < 2 ? MPI_Start(&request) : MPI_Startall(1, &request));
        finish(&request);
    }
    OK(MPI_Request_free(&request));
    for (int round = 0; round < 4; round++)
        OK(MPI_Recv(message, LONG, MPI_CHAR, previous, 0, WORLD, MPI_STATUS_IGNORE));
    OK(MPI_Buffer_detach(&(void *){NULL}, &(int){0}));
    expect_sent(3, LONG);
}

TEST(a_partitioned_send_is_one_message_for_each_start)
{
#ifdef MPI_SESSION_NULL
    CHECK(0, Precv_init, in, 4, 2, MPI_INT, previous, 0, WORLD, MPI_INFO_NULL, &receive);
    CHECK(0, Psend_init, out, 4, 2, MPI_INT, next, 0, WORLD, MPI_INFO_NULL, &request);
    CHECK(0, Start, &receive);
    CHECK(32, Start, &request);
    CHECK(0, Pready, 0, request);
    CHECK(0, Pready_range, 1, 2, request);
    CHECK(0, Pready_list, 1, &(int){3}, request);
    CHECK(0, Parrived, receive, 0, &(int){0});
    OK(MPI_Waitall(2, (MPI_Request[]){receive, request}, (MPI_Status[2]){0}));
    OK(MPI_Request_free(&receive));
    OK(MPI_Request_free(&request));
    expect_sent(1, 32);
#else
    expect_sent(0, 0);
#endif
}

TEST(nothing_goes_to_or_comes_from_proc_null)
{
    MPI_Message message;
    for (int round = 0; round < 2; round++) {
        CHECK_SIZED(0, Send, out, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD);
        CHECK_SIZED(0, Recv, in, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
        CHECK_SIZED(0, Irecv, in, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, &request);
        finish(&request);
    }
    OK(MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, MPI_STATUS_IGNORE));
    CHECK_SIZED(0, Imrecv, in, 5, MPI_INT, &message, &request);
    finish(&request);
    CHECK_SIZED(0, Send_init, out, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, &request);
    CHECK(0, Start, &request);
    finish(&request);
    OK(MPI_Request_free(&request));
    expect_sent(0, 0);

    CHECK_SIZED(0, Sendrecv, out, 0, MPI_INT, next, 0, in, 0, MPI_INT, previous, 0, WORLD,
                MPI_STATUS_IGNORE);
    expect_sent(1, 0);
}

TEST(waits_and_tests)
{
    int flag, index, done;
    MPI_Status status;
    request = MPI_REQUEST_NULL;
    CHECK(0, Wait, &request, &status);
    CHECK(0, Waitany, 1, &request, &index, &status);
    CHECK(0, Waitsome, 1, &request, &done, &index, &status);
    CHECK(0, Test, &request, &flag, &status);
    CHECK(0, Testall, 1, &request, &flag, &status);
    CHECK(0, Testany, 1, &request, &index, &flag, &status);
    CHECK(0, Testsome, 1, &request, &done, &index, &status);
    CHECK(0, Request_get_status, request, &flag, &status);
#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
    CHECK(0, Request_get_status_all, 1, &request, &flag, &status);
    CHECK(0, Request_get_status_any, 1, &request, &index, &flag, &status);
    CHECK(0, Request_get_status_some, 1, &request, &done, &index, &status);

    MPI_Session own;
    OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &own));
    OK(MPI_Session_attach_buffer(own, MPI_BUFFER_AUTOMATIC, 0));
    CHECK(0, Session_flush_buffer, own);
    CHECK(0, Session_iflush_buffer, own, &request);
    finish(&request);
    CHECK_SIZED(0, Session_detach_buffer, own, &(void *){NULL}, &(count_t){0});
    OK(MPI_Session_finalize(&own));
#endif
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(sends_in_every_mode, watch_sends),
        cmocka_unit_test(receives_count_what_arrives),
        cmocka_unit_test_setup(exchanges_count_their_sending_half, watch_sends),
        cmocka_unit_test(a_persistent_request_outlives_its_datatype_and_communicator),
        cmocka_unit_test(a_buffered_send_is_started_again_while_its_message_is_under_way),
        cmocka_unit_test(a_partitioned_send_is_one_message_for_each_start),
        cmocka_unit_test(nothing_goes_to_or_comes_from_proc_null),
        cmocka_unit_test(a_receive_counts_what_has_arrived_however_it_is_completed),
        cmocka_unit_test(a_cancelled_receive_has_no_bytes),
        cmocka_unit_test(waits_and_tests),
    };
    return RUN_JOB(argv, tests);
}
