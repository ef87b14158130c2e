#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"

#include <limits.h>
#include <stdlib.h>

static void create_grid(const char *nnodes_text, const char *ndims_text)
{
    int nnodes = command_parse_count("NNODES", nnodes_text, INT_MAX);
    int ndims = command_parse_count("NDIMS", ndims_text, COMMAND_MOST_DIMENSIONS);
    int *dims = memory_array((size_t)ndims + 1, sizeof *dims);
    MPI_Dims_create(nnodes, ndims, dims);
    free(dims);
}

int job_main(int argc, char **argv)
{
    helper_open_mpit();
    MPI_T_pvar_session session = helper_open_session();
    MPI_T_pvar_handle counter = helper_open_counter(session, "dump_failures");

    MPI_Init(NULL, NULL);
    for (int i = 1; i + 1 < argc; i += 2)
        create_grid(argv[i], argv[i + 1]);
    MPI_Finalize();

    unsigned long long failures = helper_read_counter(session, counter);
    PMPI_T_finalize();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
