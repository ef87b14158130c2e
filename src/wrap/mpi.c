/* The exported MPI_ and PMPI_ symbols. The work is done in PMPI_X, so that it happens once whether
 * a profiler stands before us, behind us, or nowhere. */
#include "host/host.h"
#include "job/job.h"
#include "job/publishing.h"
#include "mpit/mpit.h"
#include "mpit/objects.h"
#include "mpit/state.h"
#include "util/symbols.h"
#include "wrap/dims_create.h"

#include <pthread.h>
#include <stdatomic.h>

enum guards {
    UNGUARDED = 0,
    MPIT_OPEN = 1 << 0,  /* refused unless the caller has initialised MPI_T */
    MPIT_LOCKED = 1 << 1 /* runs under the MPI_T lock */
};

static struct {
    atomic_bool is_serving; /* else not prepared yet, or every call passes straight through */
    struct {
#define WRAP(name, ...) __typeof__(PMPI_##name) *name;
#include "wrap/functions.def"
#undef WRAP
    } profiler;
} wrap;

static void prepare_once(void)
{
    bool serves_host = host_bind();
#define WRAP(name, ...) wrap.profiler.name = host_profiler_function("MPI_" #name, host.name);
#include "wrap/functions.def"
#undef WRAP
    if (serves_host)
        publishing_prepare();
    wrap.is_serving = serves_host;
}

/* At the first MPI call and not at load time, so that other processes are left alone. */
static void prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_once);
}

static inline bool enter(unsigned guards)
{
    if (guards & MPIT_LOCKED)
        mpit_lock();
    return !(guards & MPIT_OPEN) || mpit_is_open();
}

static inline int leave(unsigned guards, int status)
{
    if (guards & MPIT_LOCKED)
        mpit_unlock();
    return status != MPI_SUCCESS && (guards & MPIT_OPEN) ? mpit_standard_code(status) : status;
}

/* The first call is a function of its own, so that later ones save no registers. */
#define WRAP(name, work, guards, parameters, arguments)                                            \
    static inline int serve_##name parameters                                                      \
    {                                                                                              \
        return leave(guards, enter(guards) ? work arguments : MPI_T_ERR_NOT_INITIALIZED);          \
    }                                                                                              \
    __attribute__((noinline, cold)) static int first_PMPI_##name parameters                        \
    {                                                                                              \
        prepare();                                                                                 \
        if (wrap.is_serving)                                                                       \
            return serve_##name arguments;                                                         \
        return host.name ? host.name arguments : MPI_ERR_OTHER;                                    \
    }                                                                                              \
    __attribute__((noinline, cold)) static int first_MPI_##name parameters                         \
    {                                                                                              \
        prepare();                                                                                 \
        return wrap.profiler.name ? wrap.profiler.name arguments : first_PMPI_##name arguments;    \
    }                                                                                              \
    EXPORTED int PMPI_##name parameters                                                            \
    {                                                                                              \
        return wrap.is_serving ? serve_##name arguments : first_PMPI_##name arguments;             \
    }                                                                                              \
    EXPORTED int MPI_##name parameters                                                             \
    {                                                                                              \
        if (!wrap.is_serving)                                                                      \
            return first_MPI_##name arguments;                                                     \
        return wrap.profiler.name ? wrap.profiler.name arguments : serve_##name arguments;         \
    }
#include "wrap/functions.def"
