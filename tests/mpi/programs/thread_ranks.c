/* Two processes of a larger job make a thread communicator, with one thread and with three. On it
 * and on a duplicate, each thread sends 10 messages to the next, and joins collectives. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

int MPIX_Threadcomm_init(MPI_Comm parent, int threads, MPI_Comm *made);
int MPIX_Threadcomm_start(MPI_Comm comm);
int MPIX_Threadcomm_finish(MPI_Comm comm);
int MPIX_Threadcomm_free(MPI_Comm *comm);

enum {
    THREADS = 4
};

static void talk(MPI_Comm comm)
{
    int rank, sum = 0, all[THREADS];
    MPI_Comm_rank(comm, &rank);
    for (int i = 0; i < 10; i++) {
        MPI_Request request;
        MPI_Irecv(all, 1, MPI_INT, (rank + THREADS - 1) % THREADS, 0, comm, &request);
        MPI_Send(&rank, 1, MPI_INT, (rank + 1) % THREADS, 0, comm);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
    MPI_Alltoall((int[THREADS]){0}, 1, MPI_INT, all, 1, MPI_INT, comm);
    printf("sum %d\n", sum);
}

static void *be_a_rank(void *threads)
{
    MPI_Comm comm = *(MPI_Comm *)threads, copy;
    MPIX_Threadcomm_start(comm);
    talk(comm);
    MPI_Comm_dup(comm, &copy);
    talk(copy);
    MPI_Comm_free(&copy);
    MPIX_Threadcomm_finish(comm);
    return NULL;
}

static void make_threads_ranks(MPI_Comm pair, int count)
{
    MPI_Comm comm;
    pthread_t threads[THREADS];
    MPIX_Threadcomm_init(pair, count, &comm);
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, be_a_rank, &comm);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    MPIX_Threadcomm_free(&comm);
}

int main(void)
{
    int rank;
    MPI_Comm pair;
    setvbuf(stdout, NULL, _IOLBF, 0);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &pair);
    if (rank % 2 == 1)
        make_threads_ranks(pair, rank);
    MPI_Comm_free(&pair);
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
