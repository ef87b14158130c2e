/* Reading and writing control variables. */
#include "mpit/catalog.h"
#include "mpit/host_cvar.h"
#include "mpit/mpit.h"
#include "mpit/state.h"
#include "mpit/variables.h"
#include "registry/cvar.h"
#include "registry/handles.h"

struct cvar_handle {
    const struct item *item;
    unsigned era;           /* if it is ours */
    struct host_cvar hosts; /* if not */
};

static struct handle_table handles;

static struct cvar_handle *find(MPI_T_cvar_handle handle)
{
    return handle_find(&handles, mpit_client(), (uintptr_t)handle);
}

static void destroy(struct cvar_handle *cvar)
{
    if (!cvar->item->own)
        host.T_cvar_handle_free(&cvar->hosts.handle);
    free(cvar);
}

static int open_cvar(struct cvar_handle *cvar, void *object)
{
    if (!cvar->item->own)
        return host_cvar_open(&cvar->hosts, cvar->item, object);
    cvar->era = cvar->item->own->gate.era;
    return gate_is_open(&cvar->item->own->gate) ? MPI_SUCCESS : MPI_T_ERR_INVALID_INDEX;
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
    *count = item->own ? (int)item->own->row.source.count : cvar->hosts.count;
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
        return host_cvar_read(&cvar->hosts, buf);
    return mpit_code_of(cvar_read(cvar->item->own, cvar->era, buf), MPI_T_ERR_INVALID_HANDLE);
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
    int status = item->own
                     ? mpit_code_of(cvar_write(item->own, cvar->era, buf), MPI_T_ERR_INVALID_HANDLE)
                     : host_cvar_write(&cvar->hosts, buf);
    if (status == MPI_SUCCESS)
        mpit_announce_change(item, buf, client == MPIT_RECORDER || mpit_is_threaded());
    mpit_act_as(client);
    return status;
}
