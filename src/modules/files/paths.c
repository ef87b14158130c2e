#include "modules/files/paths.h"

#include "common/keymap.h"
#include "common/text.h"
#include "mpi/mode.h"
#include "record/heap.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* What ROMIO takes before a colon. */
#define FILE_SYSTEMS "ufs,nfs,xfs,lustre,gpfs,panfs,pvfs2,daos,ime,quobyte,testfs"

struct open_file {
    uint32_t path, comm;
};

static struct {
    pthread_mutex_t lock;
    struct keymap open;
} files = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Not by realpath, with which every rank would ask the file server about every directory. */
static uint32_t add_path(const char *name)
{
    size_t prefix = strcspn(name, ":");
    if (name[prefix] && text_lists(FILE_SYSTEMS, name, prefix))
        name += prefix + 1;
    while (text_begins_with(name, "./"))
        name += strlen("./");
    char directory[PATH_MAX], path[PATH_MAX];
    if (*name == '/' || !getcwd(directory, sizeof directory))
        return heap_text(name, HEAP_FOR_NAMES);
    text_append(&TEXT_IN(path), "%s/%s", directory[1] ? directory : "", name);
    return heap_text(path, HEAP_FOR_NAMES);
}

uint32_t files_note_opened(MPI_File file, const char *name, uint32_t comm)
{
    if (!traffic_is_profiled())
        return 0;
    uint32_t path = add_path(name);
    struct open_file *state = malloc(sizeof *state);
    if (state)
        *state = (struct open_file){path, comm};
    pthread_mutex_lock(&files.lock);
    free(keymap_take(&files.open, HANDLE_KEY(file)));
    if (state && !keymap_put(&files.open, HANDLE_KEY(file), state))
        free(state);
    pthread_mutex_unlock(&files.lock);
    return path;
}

void files_describe(MPI_File file, uint32_t *path, uint32_t *comm)
{
    const struct open_file *state = keymap_find(&files.open, HANDLE_KEY(file));
    *path = state ? state->path : traffic_is_profiled() ? ITEM_REST : 0;
    *comm = state ? state->comm : 0;
}

void files_forget(const MPI_File *file, uint32_t *path, uint32_t *comm)
{
    if (!file)
        return;
    files_describe(*file, path, comm);
    pthread_mutex_lock(&files.lock);
    free(keymap_take(&files.open, HANDLE_KEY(*file)));
    pthread_mutex_unlock(&files.lock);
}
