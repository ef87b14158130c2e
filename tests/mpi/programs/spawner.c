/* Spawns two copies of itself. Rank 0 sends an int to each, and the copies finish last. A
 * tool looks at every variable after the end. */
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    MPI_Comm parent, inter, merged;
    int rank, data = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_get_parent(&parent);
    inter = parent;
    if (parent == MPI_COMM_NULL)
        MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &inter,
                       MPI_ERRCODES_IGNORE);
    MPI_Comm_set_name(inter, "across");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Intercomm_merge(inter, parent == MPI_COMM_NULL, &merged);
    MPI_Comm_set_name(merged, "merged");
    if (parent != MPI_COMM_NULL) {
        MPI_Recv(&data, 1, MPI_INT, MPI_ANY_SOURCE, 0, rank == 0 ? inter : merged,
                 MPI_STATUS_IGNORE);
    } else if (rank == 0) {
        MPI_Send(&data, 1, MPI_INT, 0, 0, inter);
        MPI_Send(&data, 1, MPI_INT, 1, 0, merged);
    }
    MPI_Barrier(merged);
    MPI_Comm_free(&merged);
    MPI_Comm_disconnect(&inter);
    if (parent != MPI_COMM_NULL)
        usleep(300000);
    MPI_Finalize();

    int count = 0;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &data);
    MPI_T_cvar_get_num(&count);
    for (int index = 0; index < count; index++) {
        MPI_T_cvar_handle handle;
        if (MPI_T_cvar_handle_alloc(index, NULL, &handle, &data) == MPI_SUCCESS)
            MPI_T_cvar_handle_free(&handle);
    }
    return MPI_T_finalize();
}
