/* From the registry's terms to MPI_T's. */
#include "mpit/api/mpit.h"
#include "mpit/api/shared.h"

#include <string.h>

void mpit_give_string(char *buffer, int *length, const char *string)
{
    if (!length)
        return;
    /* A string that was cut reports the size of the buffer, as it does on every MPI library. */
    bool has_room = buffer && *length > 0;
    size_t kept = has_room ? strnlen(string, (size_t)*length - 1) : strlen(string);
    if (has_room)
        *(char *)mempcpy(buffer, string, kept) = '\0';
    *length = (int)kept + 1;
}

int mpit_code_of(enum pvarium_status status, int if_absent)
{
    static const int codes[] = {[PVARIUM_OK] = MPI_SUCCESS,
                                [PVARIUM_INVALID] = MPI_T_ERR_INVALID,
                                [PVARIUM_NO_MEMORY] = MPI_T_ERR_MEMORY,
                                [PVARIUM_NOT_NOW] = MPI_T_ERR_CVAR_SET_NOT_NOW,
                                [PVARIUM_NEVER] = MPI_T_ERR_CVAR_SET_NEVER};
    return status == PVARIUM_ABSENT ? if_absent : codes[status];
}

int mpit_standard_code(int code)
{
    switch (code) {
    case MPI_T_ERR_MEMORY:
    case MPI_T_ERR_NOT_INITIALIZED:
    case MPI_T_ERR_CANNOT_INIT:
    case MPI_T_ERR_INVALID_INDEX:
    case MPI_T_ERR_INVALID_NAME:
    case MPI_T_ERR_INVALID_HANDLE:
    case MPI_T_ERR_INVALID_SESSION:
    case MPI_T_ERR_OUT_OF_HANDLES:
    case MPI_T_ERR_OUT_OF_SESSIONS:
    case MPI_T_ERR_CVAR_SET_NOT_NOW:
    case MPI_T_ERR_CVAR_SET_NEVER:
    case MPI_T_ERR_PVAR_NO_STARTSTOP:
    case MPI_T_ERR_PVAR_NO_WRITE:
    case MPI_T_ERR_PVAR_NO_ATOMIC:
#ifdef MPI_T_ERR_NOT_SUPPORTED
    case MPI_T_ERR_NOT_SUPPORTED:
#endif
#ifdef MPI_T_ERR_NOT_ACCESSIBLE
    case MPI_T_ERR_NOT_ACCESSIBLE:
#endif
        return code;
    default:
        return MPI_T_ERR_INVALID;
    }
}

MPI_Datatype mpit_datatype_of(unsigned type)
{
    switch (type) {
    case PVARIUM_TYPE_INT_:
        return MPI_INT;
    case PVARIUM_TYPE_INT64_:
        return MPI_INT64_T;
    case PVARIUM_TYPE_UINT64_:
        return MPI_UNSIGNED_LONG_LONG;
    case PVARIUM_TYPE_DOUBLE_:
        return MPI_DOUBLE;
    default:
        return MPI_CHAR;
    }
}
