/* Every MPI-IO call. The MPI libraries make many calls of their own in these, and none may show. */
#include "traffic_test.h"

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it loses track of requests in macros */
#define NAME "traffic.data"
#define DATA data, 6, MPI_INT

static int data[16];
static MPI_File file;
static MPI_Request request;
static MPI_Status status;

/* The ranks' ints take turns in the file, which makes the collectives communicate. */
static void interleave(void)
{
    MPI_Datatype spread;
    OK(MPI_Type_create_resized(MPI_INT, 0, size * sizeof(int), &spread));
    OK(MPI_Type_commit(&spread));
    CHECK(0, File_set_view, file, rank * sizeof(int), MPI_INT, spread, "native", MPI_INFO_NULL);
    OK(MPI_Type_free(&spread));
}

#define BLOCKING(name, ...) CHECK_SIZED(24, name, __VA_ARGS__, MPI_STATUS_IGNORE)
#define NONBLOCKING(name, ...)                                                                     \
    CHECK_SIZED(24, name, __VA_ARGS__, &request);                                                  \
    CHECK(0, Wait, &request, &status)
#define SPLIT(name, ...)                                                                           \
    CHECK_SIZED(24, name##_begin, __VA_ARGS__);                                                    \
    CHECK(0, name##_end, file, data, &status)

#define OWN_POINTER(verb)                                                                          \
    BLOCKING(File_##verb, file, DATA);                                                             \
    BLOCKING(File_##verb##_all, file, DATA);                                                       \
    BLOCKING(File_##verb##_at, file, 0, DATA);                                                     \
    BLOCKING(File_##verb##_at_all, file, 0, DATA);                                                 \
    NONBLOCKING(File_i##verb, file, DATA);                                                         \
    NONBLOCKING(File_i##verb##_all, file, DATA);                                                   \
    NONBLOCKING(File_i##verb##_at, file, 0, DATA);                                                 \
    NONBLOCKING(File_i##verb##_at_all, file, 0, DATA);                                             \
    SPLIT(File_##verb##_all, file, DATA);                                                          \
    SPLIT(File_##verb##_at_all, file, 0, DATA)
#define SHARED_POINTER(verb)                                                                       \
    BLOCKING(File_##verb##_shared, file, DATA);                                                    \
    NONBLOCKING(File_i##verb##_shared, file, DATA);                                                \
    OK(MPI_Barrier(WORLD));                                                                        \
    BLOCKING(File_##verb##_ordered, file, DATA);                                                   \
    SPLIT(File_##verb##_ordered, file, DATA)

TEST(reads_and_writes)
{
    CHECK(0, File_open, WORLD, NAME, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    CHECK(0, File_set_size, file, 4000);
    CHECK(0, File_preallocate, file, 4096);
    CHECK(0, File_get_position_shared, file, &(MPI_Offset){0});
    SHARED_POINTER(write);
    CHECK(0, File_seek_shared, file, 0, MPI_SEEK_SET);
    SHARED_POINTER(read);
    CHECK_SIZED(24, File_write_at, file, 0, data, 2, triple, &status);
    interleave();
    OWN_POINTER(write);
    CHECK(0, File_sync, file);
    CHECK(0, File_seek, file, 0, MPI_SEEK_SET);
    OWN_POINTER(read);
}

TEST(a_read_stops_at_the_end_of_the_file)
{
    MPI_Offset end;
    OK(MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL));
    CHECK(0, File_get_size, file, &end);
    CHECK_SIZED(8, File_read_at, file, end - 8, data, 16, MPI_INT, MPI_STATUS_IGNORE);
#ifndef OPEN_MPI /* which waits for the rest for ever */
    CHECK_SIZED(8, File_read_at_all_begin, file, end - 8, data, 16, MPI_INT);
    OK(MPI_File_read_at_all_end(file, data, MPI_STATUS_IGNORE));
#endif
}

/* Of `count` ints from `first` on, in a view of every `stride`th int of the file. */
static int bytes_before(MPI_Offset end, int stride, int first, int count)
{
    int bytes = 0;
    for (int i = first; i < first + count; i++)
        for (int byte = 0; byte < 4; byte++)
            bytes += 4 * (rank + i * stride) + byte < end;
    return bytes;
}

#define CHECK_READ(name, ...)                                                                      \
    memset(&status, 0x11, sizeof status);                                                          \
    CHECK_SIZED(bytes_before(end, stride, first, count), name, __VA_ARGS__, data, count, MPI_INT,  \
                &status)

static void read_near_the_end(MPI_Offset end, int stride)
{
    int first = random_below(20), count = random_below(3) > 0 ? random_below(17) : 0;
    CHECK_READ(File_read_at, file, first);
    CHECK_READ(File_read_at_all, file, first);
    OK(MPI_File_seek(file, first, MPI_SEEK_SET));
    CHECK_READ(File_read, file);
    OK(MPI_File_seek(file, first, MPI_SEEK_SET));
    CHECK_READ(File_read_all, file);
    count = 0;
    CHECK_READ(File_read_ordered, file);
}

TEST(a_read_counts_what_it_found_whatever_its_status_says)
{
    int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
    OK(MPI_File_open(WORLD, "short.data", mode, MPI_INFO_NULL, &file));
    for (int round = 0; round < 12; round++) {
        MPI_Offset end = 250 - 19 * round;
        int stride = 1 + round % 3;
        MPI_Datatype spread;
        OK(MPI_Type_create_resized(MPI_INT, 0, stride * sizeof(int), &spread));
        OK(MPI_Type_commit(&spread));
        OK(MPI_File_set_size(file, end));
        OK(MPI_File_set_view(file, rank * sizeof(int), MPI_INT, spread, "native", MPI_INFO_NULL));
        OK(MPI_Type_free(&spread));
        for (int i = 0; i < 4; i++)
            read_near_the_end(end, stride);
        OK(MPI_Barrier(WORLD));
    }
    OK(MPI_File_close(&file));
}

TEST(a_read_counts_what_it_found_through_the_shared_pointer)
{
    int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
    MPI_Datatype spread;
    OK(MPI_File_open(WORLD, "shared.data", mode, MPI_INFO_NULL, &file));
    OK(MPI_File_set_size(file, 48));
    OK(MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spread));
    OK(MPI_Type_commit(&spread));
    OK(MPI_File_set_view(file, 0, MPI_INT, spread, "native", MPI_INFO_NULL));
    OK(MPI_Type_free(&spread));
    OK(MPI_Barrier(WORLD));
    if (rank == 0) {
        CHECK_SIZED(16, File_read_shared, file, data, 4, MPI_INT, &status);
    }
    OK(MPI_Barrier(WORLD));
    CHECK_SIZED(rank == 0 ? 8 : 0, File_read_ordered, file, data, rank == 0 ? 16 : 0, MPI_INT,
                &status);
    OK(MPI_Barrier(WORLD));
    CHECK_SIZED(0, File_read_ordered, file, data, 16, MPI_INT, &status);
    CHECK_SIZED(0, File_read_shared, file, data, 16, MPI_INT, &status);
    OK(MPI_File_close(&file));
}

TEST(settings_and_the_end)
{
    MPI_Info info;
    OK(MPI_Info_create(&info));
    CHECK(0, File_set_info, file, info);
    OK(MPI_Info_free(&info));
    CHECK(0, File_set_atomicity, file, false);
    CHECK(0, File_close, &file);
    OK(MPI_Barrier(WORLD));
    if (rank == 0)
        CHECK(0, File_delete, NAME, MPI_INFO_NULL);

    MPI_T_pvar_session own_session = new_session();
    struct by_peer messages = watch_peers(own_session, "messages_sent", WORLD);
    forget_calls();
    assert_true(MPI_File_open(WORLD, "missing/file", MPI_MODE_RDONLY, MPI_INFO_NULL, &file));
    expect_only("File_open", 1, 0);
    expect_peer(own_session, messages, 0, 0);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

int main(int argc, char **argv)
{
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_counts_what_it_found_whatever_its_status_says),
        cmocka_unit_test(a_read_counts_what_it_found_through_the_shared_pointer),
        cmocka_unit_test(reads_and_writes),
        cmocka_unit_test(a_read_stops_at_the_end_of_the_file),
        cmocka_unit_test(settings_and_the_end),
    };
    setenv("OMPI_MCA_fcoll", "dynamic", 1); /* the default of Open MPI 4 crashes on these calls */
    return RUN_JOB(argv, tests);
}
