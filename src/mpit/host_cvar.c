#include "mpit/host_cvar.h"

#include "registry/cvar.h"
#include "util/rangeset.h"

#include <stdio.h>
#include <string.h>

enum {
    /* Open MPI copies a whole string, whatever `count` said. Linux passes none longer than this in
     * the environment or as an argument. */
    LONGEST_HOST_STRING = 128 * 1024
};

/* Host indices of the strings that were written through MPI_T. */
static struct rangeset written_strings;

int host_cvar_open(struct host_cvar *cvar, int host_index, void *object)
{
    int bind, length = sizeof cvar->name;
    int status = host.T_cvar_get_info(host_index, cvar->name, &length, NULL, &cvar->datatype, NULL,
                                      NULL, NULL, &bind, NULL);
    if (status != MPI_SUCCESS)
        return status;
    if (bind != MPI_T_BIND_NO_OBJECT && !object)
        return MPI_T_ERR_INVALID;
    cvar->index = host_index;
    return host.T_cvar_handle_alloc(host_index, object, &cvar->handle, &cvar->count);
}

static const char *string_in_environment(const struct host_cvar *cvar)
{
    /* MPICH knows each cvar under three prefixes, of which the first that is set counts. */
    static const char *const prefixes[] = {"MPIR_CVAR_", "MPIR_PARAM_", "MPICH_"};
    size_t prefix_length = strlen(prefixes[0]);
    if (!host.quirks.string_cvars_miss_environment ||
        rangeset_contains(&written_strings, cvar->index) ||
        !text_begins_with(cvar->name, prefixes[0]))
        return NULL;
    const char *value = NULL;
    for (int i = 0; !value && i < ARRAY_LENGTH(prefixes); i++) {
        char name[2 * MPIT_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", prefixes[i], cvar->name + prefix_length);
        value = getenv(name);
    }
    return value;
}

static int read_string(const struct host_cvar *cvar, char *value)
{
    char *roomy = malloc((size_t)cvar->count + LONGEST_HOST_STRING);
    if (!roomy)
        return MPI_T_ERR_MEMORY;
    roomy[0] = '\0';
    int status = host.T_cvar_read(cvar->handle, roomy);
    const char *set_by_user = string_in_environment(cvar);
    if (status == MPI_SUCCESS)
        snprintf(value, (size_t)cvar->count, "%s", set_by_user ? set_by_user : roomy);
    free(roomy);
    return status;
}

int host_cvar_read(const struct host_cvar *cvar, void *value)
{
    return cvar->datatype == MPI_CHAR ? read_string(cvar, value)
                                      : host.T_cvar_read(cvar->handle, value);
}

int host_cvar_write(const struct host_cvar *cvar, const void *value)
{
    /* MPICH aborts on a string that does not fit. */
    if (cvar->datatype == MPI_CHAR && strnlen(value, (size_t)cvar->count) == (size_t)cvar->count)
        return MPI_T_ERR_INVALID;
    int status = host.T_cvar_write(cvar->handle, value);
    if (status == MPI_SUCCESS && cvar->datatype == MPI_CHAR)
        rangeset_add(&written_strings, cvar->index, cvar->index);
    if (status == MPI_SUCCESS && cvar->datatype == MPI_INT)
        cvar_follow_host(cvar->name, *(const int *)value);
    return status;
}
