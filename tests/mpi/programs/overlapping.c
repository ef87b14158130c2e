/* overlapping threads|callback[-threads]|handler[-threads]|jump: two ranks. Rank 0 waits 0.6 s for
 * rank 1, in calls that overlap, and then both compute for as long. */
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

enum {
    STEP_MICROSECONDS = 200000,
    THREADS = 3
};

static int rank;
static jmp_buf after_error;

/* Each begins one step after the last, and all end together. */
static void *receive(void *tag)
{
    usleep(*(int *)tag * STEP_MICROSECONDS);
    MPI_Recv(NULL, 0, MPI_INT, 1, *(int *)tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return NULL;
}

static void wait_in_threads(void)
{
    static int tags[THREADS] = {0, 1, 2};
    pthread_t threads[THREADS];
    usleep(rank * THREADS * STEP_MICROSECONDS);
    for (int i = 0; i < THREADS; i++) {
        if (rank == 0)
            pthread_create(&threads[i], NULL, receive, &tags[i]);
        else
            MPI_Send(NULL, 0, MPI_INT, 0, i, MPI_COMM_WORLD);
    }
    for (int i = 0; rank == 0 && i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static int wait_while_copied(MPI_Comm comm, int key, void *extra, void *value, void *copy,
                             int *is_copied)
{
    (void)comm, (void)key, (void)extra, (void)value, (void)copy;
    usleep(rank * THREADS * STEP_MICROSECONDS);
    MPI_Barrier(MPI_COMM_WORLD);
    return *is_copied = 0;
}

static void wait_in_callback(void)
{
    int key;
    MPI_Comm_create_keyval(wait_while_copied, MPI_COMM_NULL_DELETE_FN, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_dup(MPI_COMM_SELF, &(MPI_Comm){0});
}

static void wait_for_rank_1(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    wait_while_copied(MPI_COMM_NULL, 0, NULL, NULL, NULL, &(int){0});
}

/* As C++ programs throw. */
static void jump(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    longjmp(after_error, 1);
}

static void fail_in_a_call(MPI_Comm_errhandler_function *function)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(function, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    if (!setjmp(after_error))
        MPI_Send(NULL, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    int is_jump = strcmp(argv[1], "jump") == 0;
    int level = is_jump || strstr(argv[1], "threads") ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    MPI_Init_thread(&argc, &argv, level, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (is_jump)
        fail_in_a_call(jump);
    if (argv[1][0] == 'c')
        wait_in_callback();
    else if (argv[1][0] == 'h')
        fail_in_a_call(wait_for_rank_1);
    else
        wait_in_threads();
    usleep(THREADS * STEP_MICROSECONDS);
    MPI_Barrier(MPI_COMM_SELF);
    return MPI_Finalize();
}
