#include "mpit/client/reading.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Returns the values, or NULL with the reason in `reading`. */
static void *read_raw(const struct described *cvar, int *count, struct buffer *reading)
{
    if (translate_if_unreachable(reading, &cvar->info, false))
        return NULL;
    MPI_T_cvar_handle handle;
    int status = PMPI_T_cvar_handle_alloc(cvar->index, NULL, &handle, count);
    if (status != MPI_SUCCESS) {
        translate_failure(reading, "MPI_T_cvar_handle_alloc", status);
        return NULL;
    }
    void *values = memory_array((size_t)MAX(*count, 0), cvar->info.type->size);
    status = PMPI_T_cvar_read(handle, values);
    PMPI_T_cvar_handle_free(&handle);
    if (status == MPI_SUCCESS)
        return values;
    free(values);
    translate_failure(reading, "MPI_T_cvar_read", status);
    return NULL;
}

void *client_raw_cvar(const char *name)
{
    struct described cvar;
    if (!catalog_find_cvar(name, &cvar))
        return NULL;
    struct buffer failure = {0};
    void *values = read_raw(&cvar, &(int){0}, &failure);
    buffer_clear(&failure);
    described_clear(&cvar);
    return values;
}

void client_read_cvar(const struct described *cvar, struct buffer *reading)
{
    int count = 0;
    char *values = read_raw(cvar, &count, reading);
    if (!values)
        return;
    bool may_be_list = cvar->info.type->form == FORM_STRING && strchr(values, '=');
    char *delimiter = may_be_list ? client_raw_cvar(ENV_LIST_DELIMITER_CVAR) : NULL;
    translate_cvar(reading, &cvar->info, values, count, delimiter);
    free(delimiter);
    free(values);
}
