#include "loader/runtimes.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/log.h"
#include "common/mpi_name.h"
#include "common/run_notice.h"
#include "common/runtime_names.h"
#include "common/symbols.h"
#include "config.h"
#include "loader/early_tables.h"
#include "loader/table.h"
#include "loader/visibility.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_LIBRARY_VERSION = 8192
};

static struct loader loader = {.version = PACKAGE_VERSION,
                               .streams = &streams_at_start,
                               .route_of = route_named,
                               .locate = runtimes_locate};

static struct {
    const struct runtime *_Atomic publishing, *_Atomic serving;
    bool has_failed;
} runtimes;

void runtimes_note_start(void)
{
    loader.process_start = clock_wall_seconds();
}

/* Both places are relative to the library, so an installation can be moved. */
void runtimes_locate(const char *program, char path[PATH_MAX])
{
    char directory[PATH_MAX] = "", built[PATH_MAX];
    symbols_own_directory(directory);
    text_append(&(struct text){path, PATH_MAX, 0}, "%s/" PKGLIBEXECDIR_FROM_LIBDIR "/%s", directory,
                program);
    text_append(&TEXT_IN(built), "%s/../%s", directory, program);
    if (access(path, F_OK) != 0 && access(built, F_OK) == 0)
        memcpy(path, built, PATH_MAX);
}

/* `name` stays empty for an ABI that pvarium does not know. */
static void identify(void *library, char mpi[MPI_NAME_SIZE], struct text *name)
{
    char version[LONGEST_LIBRARY_VERSION] = "", own[MPI_NAME_SIZE];
    int (*get_version)(char *, int *) = symbols_in(library, "PMPI_Get_library_version");
    if (get_version)
        get_version(version, &(int){0});
    mpi_name_shorten(version, mpi);
    runtime_name_of(mpi, &TEXT_IN(own));
    if (symbols_in(library, "ompi_mpi_comm_world"))
        text_append(name, "%s", text_begins_with(own, "openmpi") ? own : "openmpi-0");
    else if (symbols_in(library, "MPI_T_PVAR_ALL_HANDLES"))
        text_append(name, "%s", own);
    else if (symbols_in(library, "PMPI_Abi_get_version"))
        text_append(name, "abi%s", strchr(own, '-'));
}

static const struct runtime *load(const char *name, struct text *error)
{
    char own[PATH_MAX] = "", directory[PATH_MAX], path[PATH_MAX];
    symbols_own_directory(own);
    text_append(&TEXT_IN(directory), "%s/" RUNTIME_DIRECTORY, own);
    if (!*name || !runtime_find_file(directory, "", name, ".so", path))
        return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    runtime_entry *entry = library ? dlsym(library, RUNTIME_ENTRY) : NULL;
    const struct runtime *runtime = entry ? entry(&loader) : NULL;
    if (!runtime)
        text_append(error, " (%s)",
                    entry ? "the one that is there is of another version" : dlerror());
    return runtime;
}

void runtimes_serve(void *mpi_library, void *(*find)(const char *name))
{
    char mpi[MPI_NAME_SIZE], name[MPI_NAME_SIZE] = "", error[512] = "";
    loader.mpi_library = mpi_library;
    loader.find = find;
    identify(mpi_library, mpi, &TEXT_IN(name));
    const struct runtime *runtime = load(name, &TEXT_IN(error));
    const struct runtime *earlier = runtime ? atomic_exchange(&runtimes.publishing, runtime) : NULL;
    if (earlier && earlier != runtime)
        early_tables_move(&earlier->api, &runtime->api);
    runtimes.has_failed = !runtime || !runtime->serve();
    if (runtimes.has_failed)
        run_notice_send();
    if (!runtimes.has_failed)
        runtimes.serving = runtime;
    else if (*name)
        log_once_per_job(
            "this program runs unwatched: there is no runtime for its %s%s%s. To add one, "
            "configure pvarium with that MPI's MPICC=..., and run make install-runtimes",
            mpi, text_begins_with(name, "abi") ? " with the standard ABI" : "", error);
    else
        log_once_per_job(
            "this program runs unwatched: pvarium does not know the ABI of its MPI, %s", mpi);
}

const struct runtime *runtimes_serving(void)
{
    return runtimes.serving;
}

bool runtimes_have_failed(void)
{
    return runtimes.has_failed;
}

/* Makes no MPI call but for the version, since the process may never start MPI. */
static const struct runtime *runtime_for_publishing(void)
{
    if (!runtimes.publishing) {
        char mpi[MPI_NAME_SIZE], name[MPI_NAME_SIZE] = "";
        void *library = visibility_open_mpi_library();
        if (library)
            identify(library, mpi, &TEXT_IN(name));
        const struct runtime *runtime = load(name, &(struct text){0}), *none = NULL;
        atomic_compare_exchange_strong(&runtimes.publishing, &none,
                                       runtime ? runtime : load(BUILT_RUNTIME, &(struct text){0}));
    }
    return runtimes.publishing;
}

int runtimes_publish(const struct pvarium_table *table, char *error, size_t error_size)
{
    const struct runtime *runtime = runtime_for_publishing();
    int status = runtime ? runtime->api.publish(table, error, error_size) : PVARIUM_ABSENT;
    if (status == PVARIUM_OK && !runtimes.serving)
        early_tables_remember(table);
    return status;
}

void runtimes_withdraw(const struct pvarium_table *table)
{
    if (runtimes.publishing)
        early_tables_withdraw(&runtimes.publishing->api, table);
}
