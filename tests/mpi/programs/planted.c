/* planted JOB: a job with one known cause of lost time, a healthy one, or one that hangs. The right
 * figures follow from its sleeps. */
#include "include/pvarium.h"

#include <mpi.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

/* NOLINTBEGIN(*MPI-Checker): it loses track of requests that a function returns */

enum {
    STEPS = 4,
    LARGE = 1 << 22
};

static int rank, size;
static char out[2 * LARGE], in[2 * LARGE];

static void work(int milliseconds)
{
    usleep(1000 * (unsigned)milliseconds);
}

static void compute(double milliseconds)
{
    struct timespec start, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((double)(now.tv_sec - start.tv_sec) * 1e3 + (double)(now.tv_nsec - start.tv_nsec) / 1e6 <
           milliseconds);
}

static void sum(void)
{
    MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, WORLD);
}

static void send_to(int peer, int bytes)
{
    MPI_Send(out, bytes, MPI_BYTE, peer, 7, WORLD);
}

static void receive_from(int peer)
{
    MPI_Recv(in, LARGE, MPI_BYTE, peer, 7, WORLD, MPI_STATUS_IGNORE); /* receives */
}

static MPI_Request post_from(int peer, int place)
{
    MPI_Request request;
    MPI_Irecv(in + 100L * place, 100, MPI_BYTE, peer, 7, WORLD, &request);
    return request;
}

static void test_until_done(MPI_Request request, unsigned microseconds)
{
    for (int is_done = 0; !is_done; (void)(microseconds && usleep(microseconds)))
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE); /* polls */
}

static void idle(int step)
{
    pvarium_region_begin(step < 2 ? "first" : "second");
    work(rank == size - 1 ? 5 : 150);
    sum();
    pvarium_region_end(step < 2 ? "first" : "second");
}

static void slow_rank(int step)
{
    (void)step;
    work(rank == 1 ? 150 : 50);
    sum();
}

/* Balanced at first. */
static void drift(int step)
{
    work(step < 2 || rank == 0 ? 150 : 0);
    sum();
}

static void late_end(int step)
{
    work(step == STEPS - 1 && rank == 1 ? 400 : 0);
}

static void serial_part(int step)
{
    (void)step;
    work(rank == 0 ? 100 : 0);
    MPI_Bcast(out, 8, MPI_BYTE, 0, WORLD);
}

static void late_reduce(int step)
{
    (void)step;
    work(rank == 2 ? 100 : 0);
    MPI_Reduce(out, in, 1, MPI_DOUBLE, MPI_SUM, 0, WORLD);
}

static void polled(int step)
{
    (void)step;
    MPI_Request request;
    work(rank == 1 ? 150 : 0);
    MPI_Iallreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, WORLD, &request);
    test_until_done(request, 50);
}

static void spun(int step)
{
    (void)step;
    work(rank == 1 ? 150 : 0);
    if (rank == 1)
        send_to(0, 8);
    else
        test_until_done(post_from(1, 0), 0);
}

static void turns(int step)
{
    work(step % size == rank ? 150 : 10);
    sum();
}

static void pipeline(int step)
{
    if (rank > 0 || step > 0)
        receive_from((rank + size - 1) % size);
    work(50);
    if (rank < size - 1 || step < STEPS - 1)
        send_to((rank + 1) % size, 8);
}

/* Each has the same work, but one can begin only when the other is done. */
static void hand_over(int bytes, int is_receiver_late)
{
    if (rank == 1)
        work(100);
    if (rank == 1 - is_receiver_late)
        send_to(1 - rank, bytes);
    else
        receive_from(1 - rank);
    if (rank == 0)
        work(100);
    sum();
}

static void late_sender(int step)
{
    hand_over(step % 2 ? LARGE : 8, 0);
}

static void late_receiver(int step)
{
    (void)step;
    hand_over(LARGE, 1);
}

static void chain(int step)
{
    (void)step;
    if (rank == size - 1)
        work(100);
    else
        receive_from(rank + 1);
    if (rank > 0)
        send_to(rank - 1, 8);
}

/* Rank 2 comes last, though its request is neither the first nor the last. */
static void wait_for_all(int is_from_any)
{
    MPI_Request requests[3];
    for (int peer = 1; rank == 0 && peer <= 3; peer++)
        requests[peer - 1] = post_from(is_from_any ? MPI_ANY_SOURCE : peer, peer);
    if (rank == 0) {
        MPI_Waitall(3, requests, (MPI_Status[3]){{0}});
        return;
    }
    work(rank == 2 ? 120 : 40);
    send_to(0, 8);
}

static void waitall(int step)
{
    wait_for_all(step % 2);
    work(rank % 2 ? 80 : 0);
}

static void any_source(int step)
{
    work(rank == 2 ? 100 : 0);
    MPI_Request request = rank == 0 && step % 2 ? post_from(MPI_ANY_SOURCE, 0) : MPI_REQUEST_NULL;
    if (rank == 2)
        send_to(0, 8);
    else if (rank == 0 && step % 2)
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    else if (rank == 0)
        receive_from(MPI_ANY_SOURCE);
}

static MPI_File open_file(void)
{
    static MPI_File file;
    static int is_open;
    if (!is_open++)
        MPI_File_open(WORLD, "planted.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    return file;
}

static void end_step_of_file(MPI_File file, int step)
{
    if (step == STEPS - 1)
        MPI_File_close(&file);
}

static void small_writes(int step)
{
    MPI_File file = open_file();
    for (double end = MPI_Wtime() + 0.08; MPI_Wtime() < end;)
        MPI_File_write_at(file, 16L * rank, out, 16, MPI_BYTE, MPI_STATUS_IGNORE); /* writes */
    end_step_of_file(file, step);
}

static void small_reads(int step)
{
    MPI_File file = open_file();
    MPI_File_write_at(file, 0, out, 4096, MPI_BYTE, MPI_STATUS_IGNORE);
    for (double end = MPI_Wtime() + 0.08; rank == 0 && MPI_Wtime() < end;)
        MPI_File_read_at(file, 0, in, 8, MPI_BYTE, MPI_STATUS_IGNORE);
    sum();
    end_step_of_file(file, step);
}

static void late_write(int step)
{
    MPI_File file = open_file();
    work(rank == 1 ? 100 : 0);
    MPI_File_write_at_all(file, 8192L * rank, out, 8192, MPI_BYTE, MPI_STATUS_IGNORE);
    end_step_of_file(file, step);
}

/* Returns whether rank 0 wants more. */
static int exchange(int bytes, double end)
{
    int goes_on = MPI_Wtime() < end;
    memcpy(out, &goes_on, sizeof goes_on);
    memcpy(out + LARGE, &goes_on, sizeof goes_on);
    if (bytes > 8)
        MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, WORLD);
    else
        MPI_Sendrecv(out, bytes, MPI_BYTE, 1 - rank, 0, in, bytes, MPI_BYTE, 1 - rank, 0, WORLD,
                     MPI_STATUS_IGNORE);
    memcpy(&goes_on, rank == 0 ? out : in, sizeof goes_on);
    return goes_on;
}

static void tiny_messages(int step)
{
    (void)step;
    for (double end = MPI_Wtime() + 0.1; exchange(8, end);)
        continue;
}

static void transposes(int step)
{
    (void)step;
    for (double end = MPI_Wtime() + 0.1; exchange(LARGE, end);)
        continue;
}

static void computing(int step)
{
    (void)step;
    compute(60);
    sum();
}

static void balanced(int step)
{
    (void)step;
    work(150);
    sum();
}

static void halo(int step)
{
    (void)step;
    work(150);
    MPI_Sendrecv(out, 65536, MPI_BYTE, (rank + 1) % size, 0, in, 65536, MPI_BYTE,
                 (rank + size - 1) % size, 0, WORLD, MPI_STATUS_IGNORE);
}

/* Its tests find nothing, but it works between them. */
static void overlap(int step)
{
    (void)step;
    MPI_Request request = post_from(1 - rank, 0);
    for (int i = 0; i < 100; i++) {
        compute(1);
        MPI_Test(&request, &(int){0}, MPI_STATUS_IGNORE);
    }
    send_to(1 - rank, 8);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void checkpoint(int step)
{
    MPI_File file = open_file();
    work(250);
    MPI_File_write_at_all(file, 65536L * rank, out, 65536, MPI_BYTE, MPI_STATUS_IGNORE);
    end_step_of_file(file, step);
}

static void independent(int step)
{
    (void)step;
    work(100);
}

static void cycle(int step)
{
    if (rank < 2)
        receive_from(1 - rank + step);
    MPI_Barrier(WORLD);
}

static void ring(int step)
{
    MPI_Request request = post_from((rank + 1) % size, step);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void polled_ring(int step)
{
    test_until_done(post_from((rank + 1) % size, step), 100);
}

static void wrong_comm(int step)
{
    (void)step;
    MPI_Comm solver;
    MPI_Comm_dup(WORLD, &solver);
    MPI_Comm_set_name(solver, "solver");
    MPI_Barrier(rank == 2 ? solver : WORLD);
}

static void head_to_head(int step)
{
    (void)step;
    send_to(1 - rank, LARGE);
}

/* The last rank is only busy. */
static void long_work(int step)
{
    if (rank == size - 1)
        work(100000);
    else if (rank == step)
        receive_from(1);
    sum();
}

int main(int argc, char **argv)
{
#define JOB(name)                                                                                  \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*step)(int step);
    } jobs[] = {JOB(idle),        JOB(slow_rank),   JOB(drift),         JOB(late_end),
                JOB(serial_part), JOB(late_reduce), JOB(polled),        JOB(spun),
                JOB(turns),       JOB(pipeline),    JOB(late_sender),   JOB(late_receiver),
                JOB(chain),       JOB(waitall),     JOB(any_source),    JOB(small_writes),
                JOB(small_reads), JOB(late_write),  JOB(tiny_messages), JOB(transposes),
                JOB(computing),   JOB(balanced),    JOB(halo),          JOB(overlap),
                JOB(checkpoint),  JOB(independent), JOB(cycle),         JOB(ring),
                JOB(polled_ring), JOB(wrong_comm),  JOB(head_to_head),  JOB(long_work)};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (argc != 2 || strcmp(argv[1], jobs[i].name) != 0)
            continue;
        for (int step = 0; step < STEPS; step++)
            jobs[i].step(step);
        return MPI_Finalize();
    }
    return MPI_Abort(WORLD, 2);
}
/* NOLINTEND(*MPI-Checker) */
