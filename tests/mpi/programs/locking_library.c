/* locking_library finalize|withdraw|exit: a library that holds its lock wherever it may. Its
 * counters grow in number, and its reader is a client of MPI_T. */
#include "include/pvarium.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int key_count = -1;
static MPI_T_cvar_handle quiet;

static int count_keys(const struct pvarium_query *query)
{
    (void)query;
    pthread_mutex_lock(&lock);
    int count = key_count;
    pthread_mutex_unlock(&lock);
    return MPI_T_cvar_read(quiet, &(int){0}) == MPI_SUCCESS ? count : -1;
}

static int read_keys(const struct pvarium_query *query, uint64_t *values)
{
    for (int i = 0; i < query->count; i++)
        values[i] = 5 + i;
    return count_keys(query) == query->count ? PVARIUM_OK : PVARIUM_INVALID;
}

static const struct pvarium_row rows[] = {PVARIUM_PVAR_CALLBACK(
    PVARIUM_COUNTER | PVARIUM_STARTABLE, "keys", read_keys, count_keys, NULL, NULL, "D.")};
static const struct pvarium_table table = PVARIUM_TABLE("locking", rows);

__attribute__((destructor)) static void withdraw(void)
{
    pvarium_withdraw(&table);
}

int main(int argc, char **argv)
{
    int index;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_T_cvar_get_index("PVARIUM_QUIET", &index);
    MPI_T_cvar_handle_alloc(index, NULL, &quiet, &(int){0});

    pthread_mutex_lock(&lock);
    pvarium_publish(&table, NULL, 0);
    MPI_Init(NULL, NULL);
    withdraw();
    pvarium_publish(&table, NULL, 0);
    key_count = 3;
    if (strcmp(argv[argc - 1], "exit") == 0)
        exit(3);
    if (strcmp(argv[argc - 1], "withdraw") == 0)
        withdraw();
    pthread_mutex_unlock(&lock);
    return MPI_Finalize();
}
