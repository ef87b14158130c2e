/* An ordinary MPI_T client around some traffic. Each rank writes a line to "client-RANK" for each
 * pvar that it can read: its name, and its text or its numbers, between tabs. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PVARS = 2048
};

static struct pvar {
    char name[256];
    MPI_T_pvar_handle handle;
    MPI_Datatype type;
    int count;
} pvars[MOST_PVARS];

static int open_pvar(MPI_T_pvar_session session, int index, struct pvar *pvar)
{
    char description[8];
    int bind, is_continuous, ignored;
    MPI_T_enum choices;
    MPI_Comm world = MPI_COMM_WORLD;
    if (MPI_T_pvar_get_info(index, pvar->name, &(int){sizeof pvar->name}, &ignored, &ignored,
                            &pvar->type, &choices, description, &(int){sizeof description}, &bind,
                            &ignored, &is_continuous, &ignored) != MPI_SUCCESS ||
        (bind != MPI_T_BIND_NO_OBJECT && bind != MPI_T_BIND_MPI_COMM) ||
        MPI_T_pvar_handle_alloc(session, index, &world, &pvar->handle, &pvar->count) != MPI_SUCCESS)
        return 0;
    return is_continuous || MPI_T_pvar_start(session, pvar->handle) == MPI_SUCCESS;
}

static void print_pvar(MPI_T_pvar_session session, const struct pvar *pvar, FILE *out)
{
    void *value = calloc((size_t)pvar->count + 1, sizeof(double));
    if (MPI_T_pvar_read(session, pvar->handle, value) != MPI_SUCCESS)
        abort();
    fprintf(out, "%s", pvar->name);
    for (int i = 0; i < pvar->count; i++) {
        if (pvar->type == MPI_CHAR && ((char *)value)[i])
            fprintf(out, "%s%02x", i == 0 ? "\t" : "", ((unsigned char *)value)[i]);
        else if (pvar->type == MPI_DOUBLE)
            fprintf(out, "\t%.17g", ((double *)value)[i]);
        else if (pvar->type == MPI_INT || pvar->type == MPI_UNSIGNED)
            fprintf(out, "\t%d", ((int *)value)[i]);
        else if (pvar->type != MPI_CHAR)
            fprintf(out, "\t%lld", ((long long *)value)[i]);
    }
    fputc('\n', out);
    free(value);
}

static void communicate(int rank, int size)
{
    static int data[1000];
    for (int peer = 0; peer < size; peer++)
        MPI_Sendrecv_replace(data, 1 + 100 * (rank + (size - rank + peer) % size), MPI_INT,
                             (size - rank + peer) % size, 0, (size - rank + peer) % size, 0,
                             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Allreduce(MPI_IN_PLACE, data, 7, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Dims_create(360 + rank, 3, (int[3]){0});
}

int main(void)
{
    int rank, size, count, opened = 0;
    MPI_T_pvar_session session;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_T_pvar_session_create(&session);
    int root, categories[MOST_PVARS], category_count = 1;
    MPI_T_category_get_index("pvarium", &root);
    categories[0] = root;
    for (int i = 0; i < category_count; i++) {
        int children, indices[MOST_PVARS];
        MPI_T_category_get_info(categories[i], NULL, NULL, NULL, NULL, &(int){0}, &count,
                                &children);
        MPI_T_category_get_categories(categories[i], children, &categories[category_count]);
        category_count += children;
        MPI_T_category_get_pvars(categories[i], count, indices);
        for (int k = 0; k < count; k++)
            opened += open_pvar(session, indices[k], &pvars[opened]);
    }
    communicate(rank, size);

    char path[32];
    snprintf(path, sizeof path, "client-%d", rank);
    FILE *out = fopen(path, "w");
    for (int i = 0; i < opened; i++)
        print_pvar(session, &pvars[i], out);
    fclose(out);
    MPI_T_pvar_session_free(&session);
    MPI_T_finalize();
    return MPI_Finalize();
}
