#include "modules/files/paths.h"

#include "common/keymap.h"
#include "common/text.h"
#include "mpi/mode.h"
#include "record/heap.h"

#include <pthread.h>
#include <unistd.h>

/* What ROMIO takes before a colon. */
#define FILE_SYSTEMS "ufs,nfs,xfs,lustre,gpfs,panfs,pvfs2,daos,ime,quobyte,testfs"

static struct {
    pthread_mutex_t lock;
    struct keymap paths;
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

uint32_t files_note_opened(MPI_File file, const char *name)
{
    uint32_t path = traffic_is_profiled() ? add_path(name) : 0;
    pthread_mutex_lock(&files.lock);
    if (path >= ITEM_FIRST)
        keymap_put(&files.paths, HANDLE_KEY(file), heap_at(path));
    pthread_mutex_unlock(&files.lock);
    return path;
}

uint32_t files_path_of(MPI_File file)
{
    return traffic_is_profiled() ? heap_reference_of(keymap_find(&files.paths, HANDLE_KEY(file)))
                                 : 0;
}

uint32_t files_forget(const MPI_File *file)
{
    uint32_t path = file ? files_path_of(*file) : 0;
    pthread_mutex_lock(&files.lock);
    if (path)
        keymap_take(&files.paths, HANDLE_KEY(*file));
    pthread_mutex_unlock(&files.lock);
    return path;
}
