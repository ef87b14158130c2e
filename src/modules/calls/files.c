#include "modules/calls/files.h"

#include "common/keymap.h"
#include "mpi/datatypes.h"
#include "mpi/guard.h"
#include "mpi/mode.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>

struct file {
    bool is_sequential;
    MPI_Offset etype_size;        /* 0 if the view shows nothing */
    _Atomic MPI_Offset last_size; /* asked for again only by a read that goes past it */
};

static struct {
    pthread_mutex_t lock;
    struct keymap open;
} files = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct file *find(MPI_File file)
{
    return keymap_find(&files.open, HANDLE_KEY(file));
}

void file_note_opened(MPI_File file, int mode)
{
    struct file *state = malloc(sizeof *state);
    if (state)
        *state = (struct file){.is_sequential = mode & MPI_MODE_SEQUENTIAL, .etype_size = 1};
    pthread_mutex_lock(&files.lock);
    free(keymap_take(&files.open, HANDLE_KEY(file)));
    if (state && !keymap_put(&files.open, HANDLE_KEY(file), state))
        free(state);
    pthread_mutex_unlock(&files.lock);
}

void file_note_view(MPI_File file, MPI_Datatype etype, MPI_Datatype filetype)
{
    struct file *state = find(file);
    if (state)
        state->etype_size = datatype_size(filetype) > 0 ? datatype_size(etype) : 0;
}

void file_forget_size(MPI_File file)
{
    struct file *state = find(file);
    if (state)
        state->last_size = 0;
}

void file_forget(const MPI_File *file)
{
    pthread_mutex_lock(&files.lock);
    free(file ? keymap_take(&files.open, HANDLE_KEY(*file)) : NULL);
    pthread_mutex_unlock(&files.lock);
}

static MPI_Offset position_by(MPI_File file, int (*ask)(MPI_File, MPI_Offset *))
{
    const struct file *state = traffic_is_on() ? find(file) : NULL;
    MPI_Offset position = -1;
    enum guard outer = guard;
    guard = GUARD_SEALED;
    if (state && !state->is_sequential && state->etype_size > 0)
        ask(file, &position);
    guard = outer;
    return position;
}

MPI_Offset file_position(MPI_File file)
{
    return position_by(file, pmpi.File_get_position);
}

MPI_Offset file_shared_position(MPI_File file)
{
    return position_by(file, pmpi.File_get_position_shared);
}

/* Of the etype at that offset, if the file has that size. */
static MPI_Offset bytes_of_etype(MPI_File file, const struct file *state, MPI_Offset offset,
                                 MPI_Offset size)
{
    MPI_Offset place = size;
    pmpi.File_get_byte_offset(file, offset, &place);
    return MAX(0, MIN(size - place, state->etype_size));
}

/* A view's offsets do not decrease, so the end of the file can be searched for. */
static MPI_Offset bytes_before_end(MPI_File file, const struct file *state, MPI_Offset offset,
                                   MPI_Offset etypes, MPI_Offset size)
{
    MPI_Offset whole = 0, beyond = etypes;
    for (MPI_Offset middle = etypes - 1; whole < beyond; middle = whole + (beyond - whole) / 2) {
        if (bytes_of_etype(file, state, offset + middle, size) == state->etype_size)
            whole = middle + 1;
        else
            beyond = middle;
    }
    return whole * state->etype_size +
           (whole < etypes ? bytes_of_etype(file, state, offset + whole, size) : 0);
}

uint64_t file_bytes_at(MPI_File file, MPI_Offset offset, uint64_t bytes)
{
    struct file *state = traffic_is_on() ? find(file) : NULL;
    if (!state || state->etype_size == 0 || offset < 0 || bytes == 0)
        return 0;
    MPI_Offset etypes = ((MPI_Offset)bytes - 1) / state->etype_size + 1, size = state->last_size;
    enum guard outer = guard;
    guard = GUARD_SEALED;
    bool is_within = bytes_of_etype(file, state, offset + etypes - 1, size) == state->etype_size;
    if (!is_within && pmpi.File_get_size(file, &size) == MPI_SUCCESS)
        state->last_size = size;
    uint64_t found =
        is_within ? bytes : (uint64_t)bytes_before_end(file, state, offset, etypes, size);
    guard = outer;
    return MIN(found, bytes);
}
