/* dims_call ours|hosts NNODES NDIMS [DIM]...: prints the entries after one MPI_Dims_create, and the
 * class and communicator of any error that reached a handler. Without a DIM, the array is NULL. */
#include "pmpi_own.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_error(MPI_Comm *comm, int *code, ...)
{
    int class;
    MPI_Error_class(*code, &class);
    printf("%s on %s\n",
           class == MPI_ERR_DIMS  ? "MPI_ERR_DIMS"
           : class == MPI_ERR_ARG ? "MPI_ERR_ARG"
                                  : "another class",
           *comm == MPI_COMM_WORLD ? "world" : "self");
}

int main(int argc, char **argv)
{
    int numbers[64] = {0};
    for (int i = 2; i < argc; i++)
        numbers[i - 2] = (int)strtol(argv[i], NULL, 10);

    MPI_Init(NULL, NULL);
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(print_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Errhandler_free(&handler);

    __typeof__(MPI_Dims_create) *create =
        strcmp(argv[1], "hosts") == 0 ? PMPI_OWN(PMPI_Dims_create) : MPI_Dims_create;
    int status = create(numbers[0], numbers[1], argc > 4 ? numbers + 2 : NULL);
    printf("%s", status == MPI_SUCCESS ? "success" : "failure");
    for (int i = 4; i < argc; i++)
        printf(" %d", numbers[i - 2]);
    printf("\n");
    return MPI_Finalize();
}
