/* MPI_Pcontrol, which switches counting. */
#include "common/cvar_names.h"
#include "mpi/pmpi.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"
#include "runtime/wrappers/extensions.h"

#include <stdarg.h>

/* Other levels mean what a profiler says they mean. */
static void apply(int level)
{
    struct registry_entry *cvar = registry_find(ENTRY_CVAR, TRAFFIC_CVAR, 0);
    if (cvar && (level == 0 || level == 1))
        cvar_write(cvar, cvar->refcount.generation, &level);
}

static int control(int level, ...)
{
    apply(level);
    return ((__typeof__(control) *)pmpi_function("PMPI_Pcontrol"))(level);
}

/* Profilers keep this call to themselves, so it has to act before them. They also take arguments,
 * such as the name of a region. Nothing tells how many, so as many go on as registers can have
 * held. */
static int control_before_profiler(int level, ...)
{
    apply(level);
    void *words[5];
    va_list arguments;
    va_start(arguments, level);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = va_arg(arguments, void *);
    va_end(arguments);
    return ((__typeof__(control) *)pmpi.loader->route_of("MPI_Pcontrol")->mpi_profiler)(
        level, words[0], words[1], words[2], words[3], words[4]);
}

void pcontrol_lead(void)
{
    struct route *route = pmpi.loader->route_of("MPI_Pcontrol");
    route_lead(route, (any_function *)control);
    if (route->mpi_profiler)
        route->mpi = (any_function *)control_before_profiler;
}
