/* Reading and writing control variables. */
#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"
#include "mpit/api/pmpi_cvar.h"
#include "mpit/api/state.h"
#include "mpit/api/variables.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/handles.h"

struct cvar_handle {
    const struct item *item;
    unsigned generation;   /* if it is ours */
    struct pmpi_cvar pmpi; /* if not */
};

static struct handle_table handles;

static struct cvar_handle *find(MPI_T_cvar_handle handle)
{
    return handle_find(&handles, mpit_client(), (uintptr_t)handle);
}

static void destroy(struct cvar_handle *cvar)
{
    if (!cvar->item->own)
        pmpi.T_cvar_handle_free(&cvar->pmpi.handle);
    free(cvar);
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
    uintptr_t token = handle_open(&handles, mpit_client(), cvar);
    if (!token) {
        destroy(cvar);
        return MPI_T_ERR_OUT_OF_HANDLES;
    }
    *handle = MPIT_HANDLE(MPI_T_cvar_handle, token);
    *count = item->own ? (int)item->own->row.source.count : cvar->pmpi.count;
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
    for (uintptr_t token = 0; (token = handle_next(&handles, mpit_client(), token));)
        mpit_cvar_handle_free(&(MPI_T_cvar_handle){MPIT_HANDLE(MPI_T_cvar_handle, token)});
}

int mpit_cvar_read(MPI_T_cvar_handle handle, void *buf)
{
    const struct cvar_handle *cvar = find(handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    if (!buf)
        return MPI_T_ERR_INVALID;
    if (!cvar->item->own)
        return pmpi_cvar_read(&cvar->pmpi, buf);
    return mpit_code_of(cvar_read(cvar->item->own, cvar->generation, buf),
                        MPI_T_ERR_INVALID_HANDLE);
}

int mpit_cvar_write(MPI_T_cvar_handle handle, const void *buf)
{
    const struct cvar_handle *cvar = find(handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    if (!buf)
        return MPI_T_ERR_INVALID;
    const struct item *item = cvar->item;
    enum mpit_client client = mpit_act_as(MPIT_APPLICATION); /* a callback may use MPI_T */
    int status = item->own ? mpit_code_of(cvar_write(item->own, cvar->generation, buf),
                                          MPI_T_ERR_INVALID_HANDLE)
                           : pmpi_cvar_write(&cvar->pmpi, buf);
    if (status == MPI_SUCCESS)
        mpit_announce_change(item, buf, client == MPIT_RECORDER || mpit_is_threaded());
    mpit_act_as(client);
    return status;
}
