#include "mpi/datatypes.h"

#include "common/keymap.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    struct keymap sizes; /* each value is no pointer, but a size plus 1 */
} datatypes = {.lock = PTHREAD_MUTEX_INITIALIZER};

MPI_Count datatype_size_if_known(MPI_Datatype datatype)
{
    return (MPI_Count)(uintptr_t)keymap_find(&datatypes.sizes, HANDLE_KEY(datatype)) - 1;
}

MPI_Count datatype_learn(MPI_Datatype datatype)
{
    MPI_Count size = 0;
    if (datatype == MPI_DATATYPE_NULL || pmpi.Type_size_x(datatype, &size) != MPI_SUCCESS ||
        size < 0)
        return 0;
    pthread_mutex_lock(&datatypes.lock);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    keymap_put(&datatypes.sizes, HANDLE_KEY(datatype), (void *)((uintptr_t)size + 1));
    pthread_mutex_unlock(&datatypes.lock);
    return size;
}

MPI_Count datatype_size(MPI_Datatype datatype)
{
    MPI_Count size = datatype_size_if_known(datatype);
    return size >= 0 ? size : datatype_learn(datatype);
}

void datatype_forget(MPI_Datatype datatype)
{
    pthread_mutex_lock(&datatypes.lock);
    keymap_take(&datatypes.sizes, HANDLE_KEY(datatype));
    pthread_mutex_unlock(&datatypes.lock);
}
