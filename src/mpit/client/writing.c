#include "mpit/client/writing.h"

/* `most` is how many elements `value` has, or 0 if it has all that are needed. */
static int write_cvar(const struct variable *cvar, const void *value, int most)
{
    if (!cvar->type || (cvar->bind != MPI_T_BIND_NO_OBJECT && cvar->bind != MPI_T_BIND_MPI_COMM))
        return MPI_T_ERR_INVALID;
    MPI_T_cvar_handle handle;
    int count;
    int status =
        PMPI_T_cvar_handle_alloc(cvar->index, &(MPI_Comm){MPI_COMM_WORLD}, &handle, &count);
    if (status != MPI_SUCCESS)
        return status;
    status = most == 0 || count <= most ? PMPI_T_cvar_write(handle, value) : MPI_T_ERR_INVALID;
    PMPI_T_cvar_handle_free(&handle);
    return status;
}

int writing_of_text(const struct variable *cvar, const char *text)
{
    if (!cvar->type || cvar->type->form == FORM_STRING)
        return write_cvar(cvar, text, 0);
    union datatype_number number;
    return datatype_encode(cvar->type, text, &number) ? write_cvar(cvar, &number, 1)
                                                      : MPI_T_ERR_INVALID;
}

int writing_of_raw_value(const char *name, const void *value)
{
    struct variable cvar;
    if (!value || !catalog_find_cvar(name, &cvar))
        return MPI_T_ERR_INVALID_INDEX;
    int status = write_cvar(&cvar, value, 0);
    variable_clear(&cvar);
    return status;
}
