/* A plain MPI_T client that knows nothing of pvarium. It watches a grid being made and all ranks
 * talking, and prints "pvar NAME VALUE" and "cvar NAME" lines from rank 0, after MPI_Finalize. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_PVARS = 1024,
    MOST_BYTES = 1 << 22
};

struct watched {
    char name[128];
    MPI_Datatype type;
    MPI_T_pvar_handle handle;
};

static void print_pvar(MPI_T_pvar_session session, const struct watched *pvar)
{
    static union {
        unsigned long long count;
        double seconds;
        int number;
        char text[MOST_BYTES];
    } value;
    if (MPI_T_pvar_read(session, pvar->handle, &value) != MPI_SUCCESS)
        return;
    printf("pvar %s ", pvar->name);
    if (pvar->type == MPI_CHAR)
        printf("%s\n", value.text);
    else if (pvar->type == MPI_DOUBLE)
        printf("%g\n", value.seconds);
    else if (pvar->type == MPI_INT)
        printf("%d\n", value.number);
    else
        printf("%llu\n", value.count);
}

static void print_cvar_names(void)
{
    int count;
    MPI_T_cvar_get_num(&count);
    for (int i = 0; i < count; i++) {
        char name[256];
        if (MPI_T_cvar_get_info(i, name, &(int){sizeof name}, NULL, NULL, NULL, NULL, NULL, NULL,
                                NULL) == MPI_SUCCESS)
            printf("cvar %s\n", name);
    }
}

int main(void)
{
    static struct watched pvars[MOST_PVARS];
    int count, rank, out[64] = {0}, in[64];
    MPI_T_pvar_session session;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_T_pvar_session_create(&session);
    MPI_T_pvar_get_num(&count);
    for (int i = 0; i < count && i < MOST_PVARS; i++) {
        int bind;
        if (MPI_T_pvar_get_info(i, pvars[i].name, &(int){sizeof pvars[i].name}, NULL, NULL,
                                &pvars[i].type, NULL, NULL, NULL, &bind, NULL, NULL,
                                NULL) == MPI_SUCCESS &&
            bind == MPI_T_BIND_NO_OBJECT)
            MPI_T_pvar_handle_alloc(session, i, NULL, &pvars[i].handle, &(int){0});
    }
    MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES);

    MPI_Dims_create(720720, 4, (int[4]){0});
    MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
    if (rank == 0)
        print_cvar_names();
    MPI_Finalize();

    for (int i = 0; rank == 0 && i < count && i < MOST_PVARS; i++)
        print_pvar(session, &pvars[i]);
    return MPI_T_finalize();
}
