#include "mpit/values/names.h"

#include <mpi.h>
#include <stddef.h>

struct name {
    int constant;
    const char *word;
};

static const char *look_up(int constant, const struct name *names, const char *otherwise)
{
    for (; names->word; names++)
        if (names->constant == constant)
            return names->word;
    return otherwise;
}

const char *name_of_class(int var_class)
{
    static const struct name names[] = {
        {MPI_T_PVAR_CLASS_STATE, "state"},
        {MPI_T_PVAR_CLASS_LEVEL, "level"},
        {MPI_T_PVAR_CLASS_SIZE, "size"},
        {MPI_T_PVAR_CLASS_PERCENTAGE, "percentage"},
        {MPI_T_PVAR_CLASS_HIGHWATERMARK, "highwatermark"},
        {MPI_T_PVAR_CLASS_LOWWATERMARK, "lowwatermark"},
        {MPI_T_PVAR_CLASS_COUNTER, "counter"},
        {MPI_T_PVAR_CLASS_AGGREGATE, "aggregate"},
        {MPI_T_PVAR_CLASS_TIMER, "timer"},
        {MPI_T_PVAR_CLASS_GENERIC, "generic"},
        {0, NULL},
    };
    return look_up(var_class, names, "unknown");
}

const char *name_of_scope(int scope)
{
    static const struct name names[] = {
        {MPI_T_SCOPE_CONSTANT, "constant"}, {MPI_T_SCOPE_READONLY, "readonly"},
        {MPI_T_SCOPE_LOCAL, "local"},       {MPI_T_SCOPE_GROUP, "group"},
        {MPI_T_SCOPE_GROUP_EQ, "group_eq"}, {MPI_T_SCOPE_ALL, "all"},
        {MPI_T_SCOPE_ALL_EQ, "all_eq"},     {0, NULL},
    };
    return look_up(scope, names, "unknown");
}

const char *name_of_binding(int bind)
{
    static const struct name names[] = {
        {MPI_T_BIND_NO_OBJECT, "none"},
        {MPI_T_BIND_MPI_COMM, "communicator"},
        {MPI_T_BIND_MPI_DATATYPE, "datatype"},
        {MPI_T_BIND_MPI_ERRHANDLER, "errhandler"},
        {MPI_T_BIND_MPI_FILE, "file"},
        {MPI_T_BIND_MPI_GROUP, "group"},
        {MPI_T_BIND_MPI_OP, "op"},
        {MPI_T_BIND_MPI_REQUEST, "request"},
        {MPI_T_BIND_MPI_WIN, "window"},
        {MPI_T_BIND_MPI_MESSAGE, "message"},
        {MPI_T_BIND_MPI_INFO, "info"},
        {0, NULL},
    };
    return look_up(bind, names, "unknown");
}

const char *name_of_error(int code)
{
    static const struct name names[] = {
        {MPI_T_ERR_MEMORY, "MPI_T_ERR_MEMORY"},
        {MPI_T_ERR_INVALID, "MPI_T_ERR_INVALID"},
        {MPI_T_ERR_INVALID_SESSION, "MPI_T_ERR_INVALID_SESSION"},
        {MPI_T_ERR_OUT_OF_HANDLES, "MPI_T_ERR_OUT_OF_HANDLES"},
        {MPI_T_ERR_OUT_OF_SESSIONS, "MPI_T_ERR_OUT_OF_SESSIONS"},
        {MPI_T_ERR_PVAR_NO_STARTSTOP, "MPI_T_ERR_PVAR_NO_STARTSTOP"},
        {0, NULL},
    };
    return look_up(code, names, "another error");
}
