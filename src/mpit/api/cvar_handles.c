#include "mpit/api/cvar_handles.h"

#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"
#include "mpit/api/pmpi_cvar.h"
#include "mpit/api/state.h"
#include "mpit/api/variables.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/handles.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct cvar_handle {
    const struct item *item;
    unsigned generation;   /* if it is ours */
    struct pmpi_cvar pmpi; /* if not */
};

static struct handle_table handles;

static struct cvar_handle *find(MPI_T_cvar_handle handle)
{
    return handle_find(&handles, NO_OWNER, (uintptr_t)handle);
}

static void close_cvar(struct cvar_handle *cvar)
{
    if (cvar->item->own)
        return;
    mpit_lock();
    pmpi.T_cvar_handle_free(&cvar->pmpi.handle);
    mpit_unlock();
}

static void destroy(struct cvar_handle *cvar)
{
    close_cvar(cvar);
    free(cvar);
}

static int count_of(const struct cvar_handle *cvar)
{
    return cvar->item->own ? (int)cvar->item->own->row.source.count : cvar->pmpi.count;
}

static int open_cvar(struct cvar_handle *cvar, void *object)
{
    if (!cvar->item->own)
        return pmpi_cvar_open(&cvar->pmpi, cvar->item, object);
    cvar->generation = cvar->item->own->refcount.generation;
    return refcount_is_open(&cvar->item->own->refcount) ? MPI_SUCCESS : MPI_T_ERR_INVALID_INDEX;
}

int mpit_cvar_handle_alloc(int cvar_index, void *obj_handle, MPI_T_cvar_handle *handle, int *count)
{
    /* Real clients use both even after a failure. */
    MPIT_GIVE(handle, MPI_T_CVAR_HANDLE_NULL);
    MPIT_GIVE(count, 0);
    if (!handle || !count)
        return MPI_T_ERR_INVALID;
    const struct item *item = mpit_item(ENTRY_CVAR, cvar_index);
    if (!item)
        return MPI_T_ERR_INVALID_INDEX;

    struct cvar_handle *cvar = calloc(1, sizeof *cvar);
    if (!cvar)
        return MPI_T_ERR_MEMORY;
    cvar->item = item;
    int status = open_cvar(cvar, obj_handle);
    if (status != MPI_SUCCESS) {
        free(cvar);
        return status;
    }
    uintptr_t token = handle_open(&handles, NO_OWNER, cvar);
    if (!token) {
        destroy(cvar);
        return MPI_T_ERR_OUT_OF_HANDLES;
    }
    *handle = MPIT_HANDLE(MPI_T_cvar_handle, token);
    *count = count_of(cvar);
    return MPI_SUCCESS;
}

int mpit_cvar_handle_free(MPI_T_cvar_handle *handle)
{
    if (!handle)
        return MPI_T_ERR_INVALID;
    struct cvar_handle *cvar = find(*handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    handle_close(&handles, (uintptr_t)*handle);
    destroy(cvar);
    *handle = MPI_T_CVAR_HANDLE_NULL;
    return MPI_SUCCESS;
}

void mpit_free_cvar_handles(void)
{
    for (uintptr_t token = 0; (token = handle_next(&handles, NO_OWNER, token));)
        mpit_cvar_handle_free(&(MPI_T_cvar_handle){MPIT_HANDLE(MPI_T_cvar_handle, token)});
}

static int read_cvar(const struct cvar_handle *cvar, void *value)
{
    if (!cvar->item->own)
        return pmpi_cvar_read(&cvar->pmpi, value);
    return mpit_code_of(cvar_read(cvar->item->own, cvar->generation, value),
                        MPI_T_ERR_INVALID_HANDLE);
}

static int write_cvar(const struct cvar_handle *cvar, const void *value, bool is_among_threads)
{
    const struct item *item = cvar->item;
    int status = item->own ? mpit_code_of(cvar_write(item->own, cvar->generation, value),
                                          MPI_T_ERR_INVALID_HANDLE)
                           : pmpi_cvar_write(&cvar->pmpi, value);
    if (status == MPI_SUCCESS)
        mpit_announce_change(item, value, is_among_threads);
    return status;
}

int mpit_cvar_read(MPI_T_cvar_handle handle, void *buf)
{
    const struct cvar_handle *cvar = find(handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    return buf ? read_cvar(cvar, buf) : MPI_T_ERR_INVALID;
}

int mpit_cvar_write(MPI_T_cvar_handle handle, const void *buf)
{
    const struct cvar_handle *cvar = find(handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    return buf ? write_cvar(cvar, buf, mpit_is_threaded()) : MPI_T_ERR_INVALID;
}

int mpit_read_cvar_once(const struct item *item, struct buffer *value, int *count)
{
    struct cvar_handle cvar = {.item = item};
    int status = open_cvar(&cvar, NULL);
    if (status != MPI_SUCCESS)
        return mpit_standard_code(status);
    *count = MAX(count_of(&cvar), 0);
    char *room = buffer_extend(value, ((size_t)*count + 1) * sizeof(uint64_t));
    status = room ? read_cvar(&cvar, memset(room, 0, sizeof(uint64_t))) : MPI_T_ERR_MEMORY;
    close_cvar(&cvar);
    return status == MPI_SUCCESS ? status : mpit_standard_code(status);
}

int mpit_write_cvar_once(const struct item *item, const void *value, int most)
{
    struct cvar_handle cvar = {.item = item};
    int status = open_cvar(&cvar, NULL);
    if (status != MPI_SUCCESS)
        return status;
    status = count_of(&cvar) <= most ? write_cvar(&cvar, value, true) : MPI_T_ERR_INVALID;
    close_cvar(&cvar);
    return status;
}
