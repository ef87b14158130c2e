#include "pvarium/helper/common.h"

#include "pvarium/command.h"

#include <stdlib.h>

void helper_open_mpit(void)
{
    if (PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) != MPI_SUCCESS ||
        PMPI_T_cvar_get_index("PVARIUM_OUTPUT", &(int){0}) != MPI_SUCCESS)
        command_fail(EXIT_FAILURE, "MPI_T does not show pvarium's variables");
}

MPI_T_pvar_session helper_open_session(void)
{
    MPI_T_pvar_session session;
    if (PMPI_T_pvar_session_create(&session) != MPI_SUCCESS)
        command_fail(EXIT_FAILURE, "cannot open an MPI_T session");
    return session;
}

MPI_T_pvar_handle helper_open_counter(MPI_T_pvar_session session, const char *name)
{
    MPI_T_pvar_handle counter;
    int index;
    if (PMPI_T_pvar_get_index(name, MPI_T_PVAR_CLASS_COUNTER, &index) != MPI_SUCCESS ||
        PMPI_T_pvar_handle_alloc(session, index, NULL, &counter, &(int){0}) != MPI_SUCCESS)
        command_fail(EXIT_FAILURE, "cannot open %s", name);
    return counter;
}

unsigned long long helper_read_counter(MPI_T_pvar_session session, MPI_T_pvar_handle counter)
{
    unsigned long long count;
    if (PMPI_T_pvar_read(session, counter, &count) != MPI_SUCCESS)
        command_fail(EXIT_FAILURE, "cannot read one of pvarium's counters");
    return count;
}

void helper_offer_names(struct nearest *nearest, enum variable_kind kind)
{
    for (int index = 0, count = catalog_count(kind); index < count; index++) {
        struct described variable;
        if (catalog_describe(kind, index, &variable)) {
            nearest_offer(nearest, variable.variable.name);
            described_clear(&variable);
        }
    }
}
