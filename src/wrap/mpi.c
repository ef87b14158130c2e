/* The exported MPI_ and PMPI_ symbols. The work is done in PMPI_X, so that it happens once whether
 * a profiler stands before us, behind us, or nowhere. */
#include "host/host.h"
#include "job/job.h"
#include "job/variables.h"
#include "mpit/mpit.h"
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
    atomic_bool prepared;
    bool serves_host; /* else every call passes straight through */
    struct {
#define WRAP(name, ...) __typeof__(PMPI_##name) *name;
#include "wrap/functions.def"
#undef WRAP
    } profiler;
} wrap;

static void prepare_once(void)
{
    wrap.serves_host = host_bind();
#define WRAP(name, ...) wrap.profiler.name = host_profiler_function("MPI_" #name, host.name);
#include "wrap/functions.def"
#undef WRAP
    if (wrap.serves_host)
        job_publish_variables();
    wrap.prepared = true;
}

/* At the first MPI call and not at load time, so that other processes are left alone. */
static inline void prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!wrap.prepared)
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
    return status;
}

#define WRAP(name, work, guards, parameters, arguments)                                            \
    static inline int serve_##name parameters                                                      \
    {                                                                                              \
        if (!wrap.serves_host)                                                                     \
            return host.name ? host.name arguments : MPI_ERR_OTHER;                                \
        return leave(guards, enter(guards) ? work arguments : MPI_T_ERR_NOT_INITIALIZED);          \
    }                                                                                              \
    EXPORTED int PMPI_##name parameters                                                            \
    {                                                                                              \
        prepare();                                                                                 \
        return serve_##name arguments;                                                             \
    }                                                                                              \
    EXPORTED int MPI_##name parameters                                                             \
    {                                                                                              \
        prepare();                                                                                 \
        return wrap.profiler.name ? wrap.profiler.name arguments : serve_##name arguments;         \
    }
#include "wrap/functions.def"
