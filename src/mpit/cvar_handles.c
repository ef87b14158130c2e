/* Reading and writing control variables. */
#include "mpit/host_cvar.h"
#include "mpit/mpit.h"
#include "mpit/state.h"
#include "registry/cvar.h"
#include "registry/handles.h"

struct cvar_handle {
    const struct cvar *own; /* or NULL */
    struct host_cvar hosts;
};

static struct handle_table handles;

static struct cvar_handle *find(MPI_T_cvar_handle handle)
{
    return handle_find(&handles, mpit_client(), (uintptr_t)handle);
}

static void destroy(struct cvar_handle *cvar)
{
    if (!cvar->own)
        host.T_cvar_handle_free(&cvar->hosts.handle);
    free(cvar);
}

static int count_of(const struct cvar_handle *cvar)
{
    if (!cvar->own)
        return cvar->hosts.count;
    return cvar->own->choices ? 1 : cvar->own->string_size;
}

int mpit_cvar_handle_alloc(int cvar_index, void *obj_handle, MPI_T_cvar_handle *handle, int *count)
{
    if (!handle || !count)
        return MPI_T_ERR_INVALID;
    /* Real clients use both even after a failure. */
    *handle = MPI_T_CVAR_HANDLE_NULL;
    *count = 0;
    struct index_entry entry = mpit_entry(REGISTRY_CVARS, cvar_index);
    if (entry.own < 0 && entry.host < 0)
        return MPI_T_ERR_INVALID_INDEX;

    struct cvar_handle *cvar = calloc(1, sizeof *cvar);
    if (!cvar)
        return MPI_T_ERR_MEMORY;
    cvar->own = entry.own >= 0 ? registry_cvar(entry.own) : NULL;
    int status = cvar->own ? MPI_SUCCESS : host_cvar_open(&cvar->hosts, entry.host, obj_handle);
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
    if (!cvar->own)
        return host_cvar_read(&cvar->hosts, buf);
    cvar_read(cvar->own, buf);
    return MPI_SUCCESS;
}

int mpit_cvar_write(MPI_T_cvar_handle handle, const void *buf)
{
    static const int codes[] = {[CVAR_SET] = MPI_SUCCESS,
                                [CVAR_BAD_VALUE] = MPI_T_ERR_INVALID,
                                [CVAR_TOO_LATE] = MPI_T_ERR_CVAR_SET_NEVER};
    const struct cvar_handle *cvar = find(handle);
    if (!cvar)
        return MPI_T_ERR_INVALID_HANDLE;
    if (!buf)
        return MPI_T_ERR_INVALID;
    return cvar->own ? codes[cvar_write(cvar->own, buf)] : host_cvar_write(&cvar->hosts, buf);
}
