#include "mpi/pmpi.h"

#include "common/array.h"
#include "common/mpi_name.h"
#include "common/symbols.h"
#include "common/text.h"

struct pmpi pmpi;

/* MPICH's is a variable, which its library for the standard ABI lacks. */
static bool find_all_handles(void)
{
#ifdef MPI_T_PVAR_ALL_HANDLES
    pmpi.all_handles = MPI_T_PVAR_ALL_HANDLES;
    return true;
#else
    const MPI_T_pvar_handle *constant = pmpi_function("MPI_T_PVAR_ALL_HANDLES");
    pmpi.all_handles = constant ? *constant : MPI_T_PVAR_HANDLE_NULL;
    return constant != NULL;
#endif
}

/* Open MPI 4 and 5 share an ABI, but only 5 has sessions. */
static bool is_optional(const char *function)
{
    return text_begins_with(function, "Session_") ||
           strcmp(function, "Group_from_session_pset") == 0;
}

bool pmpi_bind(void)
{
    pmpi.library = pmpi.loader->mpi_library;
    bool complete = true;
#define BOUND_FUNCTION(name)                                                                       \
    pmpi.name = pmpi_function("PMPI_" #name);                                                      \
    complete = complete && (pmpi.name || is_optional(#name));
#include "mpi/functions.def"
#undef BOUND_FUNCTION
#define BOUND_CONSTANT(name)                                                                       \
    pmpi.name = symbols_as_bound_in(pmpi.library, #name);                                          \
    complete = complete && pmpi.name;
#include "mpi/constants.def"
#undef BOUND_CONSTANT
    if (!complete || !find_all_handles())
        return false;
    pmpi.span = symbols_span_of(pmpi.Get_library_version);
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "", name[MPI_NAME_SIZE];
    pmpi.Get_library_version(version, &(int){0});
    mpi_name_shorten(version, name);
    pmpi.quirks = pmpi_quirks_of(name);
    return true;
}

void *pmpi_function(const char *name)
{
    return pmpi.loader->find(name);
}

bool pmpi_holds_code(const void *address)
{
    if (span_holds(pmpi.span, address))
        return true;
    const char *const *prefixes = pmpi.quirks.part_prefixes;
    const char *file = prefixes[0] ? basename(symbols_span_of(address).path) : NULL;
    for (int i = 0; file && i < ARRAY_LENGTH(pmpi.quirks.part_prefixes); i++)
        if (text_begins_with(file, prefixes[i]))
            return true;
    return false;
}

bool pmpi_is_running(void)
{
    int initialized = 0, finalized = 0;
    pmpi.Initialized(&initialized);
    pmpi.Finalized(&finalized);
    return initialized && !finalized;
}
