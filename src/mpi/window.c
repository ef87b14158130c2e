#include "mpi/window.h"

#include "common/keymap.h"

#include <pthread.h>
#include <stdlib.h>

static struct {
    pthread_mutex_t lock;
    struct keymap members;
} windows = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void destroy(struct members *members)
{
    if (members)
        members_clear(members);
    free(members);
}

static const struct members *map_first_use(MPI_Win window)
{
    struct members *created = malloc(sizeof *created);
    MPI_Group group;
    if (!created || pmpi.Win_get_group(window, &group) != MPI_SUCCESS ||
        !members_create(group, created)) {
        free(created);
        return NULL;
    }
    pthread_mutex_lock(&windows.lock);
    struct members *members = keymap_find(&windows.members, HANDLE_KEY(window));
    if (!members && keymap_put(&windows.members, HANDLE_KEY(window), created))
        members = created;
    pthread_mutex_unlock(&windows.lock);
    if (members != created)
        destroy(created);
    return members;
}

const struct members *window_members(MPI_Win window)
{
    const struct members *members = keymap_find(&windows.members, HANDLE_KEY(window));
    return members ? members : map_first_use(window);
}

void window_forget(MPI_Win window)
{
    pthread_mutex_lock(&windows.lock);
    struct members *members = keymap_take(&windows.members, HANDLE_KEY(window));
    pthread_mutex_unlock(&windows.lock);
    destroy(members);
}
