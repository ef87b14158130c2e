/* dims_sweep MOST_NODES: compares our grids with the MPI library's for every nnodes up to that, in
 * 2 to 8 dimensions, on two threads at once. Prints the number of calls that dims_calls saw. */
#include "pmpi_own.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct share {
    int first, most_nodes, differences;
};

static void *compare(void *argument)
{
    struct share *share = argument;
    __typeof__(MPI_Dims_create) *hosts_create = PMPI_OWN(PMPI_Dims_create);
    /* In pairs, since even numbers take the MPI library far longer. */
    for (int nodes = 1; nodes <= share->most_nodes; nodes++) {
        for (int ndims = 2; nodes / 2 % 2 == share->first && ndims <= 8; ndims++) {
            int ours[8] = {0}, hosts[8] = {0};
            MPI_Dims_create(nodes, ndims, ours);
            hosts_create(nodes, ndims, hosts);
            if (memcmp(ours, hosts, sizeof ours) != 0 && share->differences++ < 5)
                printf("%d in %d dimensions differs\n", nodes, ndims);
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    int index, most_nodes = (int)strtol(argv[argc - 1], NULL, 10);
    MPI_T_pvar_session session;
    MPI_T_pvar_handle calls;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &(int){0});
    MPI_T_init_thread(MPI_THREAD_MULTIPLE, &(int){0});
    MPI_T_pvar_session_create(&session);
    MPI_T_pvar_get_index("dims_calls", MPI_T_PVAR_CLASS_COUNTER, &index);
    MPI_T_pvar_handle_alloc(session, index, NULL, &calls, &(int){0});

    struct share shares[2] = {{0, most_nodes, 0}, {1, most_nodes, 0}};
    pthread_t other;
    pthread_create(&other, NULL, compare, &shares[1]);
    compare(&shares[0]);
    pthread_join(other, NULL);

    unsigned long long count = 0;
    MPI_T_pvar_read(session, calls, &count);
    printf("%llu calls, %d differences\n", count, shares[0].differences + shares[1].differences);
    MPI_T_finalize();
    return MPI_Finalize();
}
