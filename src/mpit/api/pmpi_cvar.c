#include "mpit/api/pmpi_cvar.h"

#include "common/rangeset.h"
#include "mpit/api/binding.h"
#include "mpit/api/pmpi_variables.h"
#include "mpit/api/state.h"

#include <stdio.h>
#include <string.h>

enum {
    /* Open MPI copies a whole string, whatever `count` said. Linux passes none longer than this in
     * the environment or as an argument. */
    LONGEST_PMPI_STRING = 128 * 1024
};

/* Indices of the strings that were written through MPI_T. */
static struct rangeset written_strings;

int pmpi_cvar_open(struct pmpi_cvar *cvar, const struct item *item, void *object)
{
    struct binding binding;
    int status = binding_set(&binding, item->bind, object);
    if (status != MPI_SUCCESS)
        return status;
    cvar->item = item;
    mpit_lock();
    status =
        pmpi.T_cvar_handle_alloc(item->pmpi_index, binding.address, &cvar->handle, &cvar->count);
    status = item_pmpi_code(item, status, MPI_T_ERR_INVALID_INDEX);
    mpit_unlock();
    return status;
}

static const char *string_in_environment(const struct item *item)
{
    char variable[ENVIRONMENT_NAME_SIZE];
    if (!pmpi.quirks.string_cvars_miss_environment ||
        rangeset_contains(&written_strings, item->index) ||
        !pmpi_find_mpich_variable(item->name, variable))
        return NULL;
    return getenv(variable);
}

static int read_string(const struct pmpi_cvar *cvar, char *value)
{
    char *roomy = malloc((size_t)cvar->count + LONGEST_PMPI_STRING);
    if (!roomy)
        return MPI_T_ERR_MEMORY;
    roomy[0] = '\0';
    int status = pmpi.T_cvar_read(cvar->handle, roomy);
    const char *set_by_user = string_in_environment(cvar->item);
    if (status == MPI_SUCCESS)
        snprintf(value, (size_t)cvar->count, "%s", set_by_user ? set_by_user : roomy);
    free(roomy);
    return status;
}

int pmpi_cvar_read(const struct pmpi_cvar *cvar, void *value)
{
    mpit_lock();
    int status = cvar->item->datatype == MPI_CHAR ? read_string(cvar, value)
                                                  : pmpi.T_cvar_read(cvar->handle, value);
    status = item_pmpi_code(cvar->item, status, MPI_T_ERR_INVALID_HANDLE);
    mpit_unlock();
    return status;
}

int pmpi_cvar_write(const struct pmpi_cvar *cvar, const void *value)
{
    const struct item *item = cvar->item;
    /* MPICH aborts on a string that does not fit. */
    if (item->datatype == MPI_CHAR && strnlen(value, (size_t)cvar->count) == (size_t)cvar->count)
        return MPI_T_ERR_INVALID;
    if (item->datatype == MPI_INT &&
        !pmpi_cvar_takes(item->name, item->description, *(const int *)value))
        return MPI_T_ERR_INVALID;
    mpit_lock();
    int status =
        item_pmpi_code(item, pmpi.T_cvar_write(cvar->handle, value), MPI_T_ERR_INVALID_HANDLE);
    if (status == MPI_SUCCESS && item->datatype == MPI_CHAR)
        rangeset_add(&written_strings, item->index, item->index);
    mpit_unlock();
    return status;
}
