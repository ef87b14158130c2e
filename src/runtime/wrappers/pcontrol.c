/* MPI_Pcontrol, which switches counting or marks regions. */
#include "modules/regions/pcontrol.h"
#include "common/cvar_names.h"
#include "mpi/pmpi.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"
#include "runtime/wrappers/extensions.h"

#include <stdarg.h>

static struct route *route;

/* Other levels mean what a profiler says they mean. */
static void apply(int level)
{
    struct registry_entry *cvar = registry_find(ENTRY_CVAR, TRAFFIC_CVAR, 0);
    if (cvar && !pcontrol_marks_regions() && (level == 0 || level == 1))
        cvar_write(cvar, cvar->refcount.generation, &level);
}

static int control(int level, ...)
{
    apply(level);
    return ((__typeof__(control) *)pmpi_function("PMPI_Pcontrol"))(level);
}

static int control_by_mpi_name(int level, ...)
{
    va_list arguments;
    va_start(arguments, level);
    pcontrol_mark_region(level, arguments);
    va_end(arguments);
    __typeof__(control) *profiler = (__typeof__(control) *)route->mpi_profiler;
    if (!profiler)
        return control(level);

    /* Profilers keep this call to themselves, so it has to act before them. Nothing tells how many
     * arguments they take, so as many go on as registers can have held. */
    apply(level);
    void *words[5];
    va_start(arguments, level);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = va_arg(arguments, void *);
    va_end(arguments);
    return profiler(level, words[0], words[1], words[2], words[3], words[4]);
}

/* A region's name does not come through a profiler's PMPI_Pcontrol. */
void pcontrol_lead(void)
{
    route = pmpi.loader->route_of("MPI_Pcontrol");
    route_lead(route, (any_function *)control);
    route->mpi = (any_function *)control_by_mpi_name;
}
