#include "mpi/pmpi.h"

#include "common/array.h"
#include "common/log.h"
#include "common/mpi_name.h"
#include "common/symbols.h"
#include "config.h"

#include <dlfcn.h>

enum {
    /* MPICH's MPI_MAX_LIBRARY_VERSION_STRING: a foreign MPI may write more than our mpi.h allows */
    LONGEST_LIBRARY_VERSION = 8192
};

struct pmpi pmpi;

/* MPI is not among our link-time dependencies. Merely loading MPICH has UCX catch SIGHUP and the
 * crash signals, in every shell and launcher that inherits LD_PRELOAD, and either library would
 * capture the calls of a program that loads the other. So the library is found at the first MPI
 * call, or loaded then if the linker dropped it from the program as unneeded. */
static void *find_mpi_library(void)
{
    void *library = symbols_find_library("PMPI_Get_library_version");
    return library ? library : dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY | RTLD_GLOBAL);
}

/* MPICH's is a variable, which its library for the standard ABI lacks. */
static bool find_all_handles(void *library)
{
#ifdef MPI_T_PVAR_ALL_HANDLES
    (void)library;
    pmpi.all_handles = MPI_T_PVAR_ALL_HANDLES;
    return true;
#else
    const MPI_T_pvar_handle *constant = symbols_next(library, "MPI_T_PVAR_ALL_HANDLES");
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
    void *library = pmpi.library = find_mpi_library();
    if (!library) {
        log_once_per_job("cannot load MPI: %s", dlerror());
        return false;
    }
    bool complete = true;
#define BOUND_FUNCTION(name)                                                                       \
    pmpi.name = pmpi_function("PMPI_" #name);                                                      \
    complete = complete && (pmpi.name || is_optional(#name));
#include "mpi/functions.def"
#undef BOUND_FUNCTION
#define BOUND_CONSTANT(name)                                                                       \
    pmpi.name = symbols_as_bound_in(library, #name);                                               \
    complete = complete && pmpi.name;
#include "mpi/constants.def"
#undef BOUND_CONSTANT
    pmpi.span = symbols_span_of(pmpi.Get_library_version);

    char version[LONGEST_LIBRARY_VERSION] = "", name[MPI_NAME_SIZE];
    pmpi.Get_library_version(version, &(int){0});
    mpi_name_shorten(version, name);
    bool is_kindred = pmpi_is_open_mpi(name) == pmpi_is_open_mpi(BUILT_MPI_NAME);
    if (!is_kindred || !complete || !find_all_handles(library)) {
        log_once_per_job("built for %s, but this program uses %s%s: it runs unwatched",
                         BUILT_MPI_NAME, name, is_kindred ? " with another interface" : "");
        return false;
    }
    pmpi.quirks = pmpi_quirks_of(name);
    return true;
}

void *pmpi_function(const char *name)
{
    return symbols_next(pmpi.library, name);
}

void *pmpi_profiler_function(const char *mpi_name, const void *own_pmpi_function)
{
    void *next = symbols_next(NULL, mpi_name);
    bool is_pmpi =
        !next || span_holds(pmpi.span, next) || symbols_share_library(next, own_pmpi_function);
    return is_pmpi ? NULL : next;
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
