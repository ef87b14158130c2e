/* MPI_Pcontrol, which has no route because its arguments vary. */
#include "common/compiler.h"
#include "common/cvar_names.h"
#include "loader/visibility.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"
#include "runtime/wrappers/routes.h"

#include <pthread.h>
#include <stdarg.h>

static struct {
    struct registry_entry *cvar; /* NULL if the program runs unwatched */
    __typeof__(PMPI_Pcontrol) *library, *profiler;
} control;

static void bind_once(void)
{
    if (routes_prepare())
        control.cvar = registry_find(ENTRY_CVAR, TRAFFIC_CVAR, 0);
    control.library = pmpi_function("PMPI_Pcontrol");
    control.profiler = pmpi_profiler_function("MPI_Pcontrol", control.library);
}

/* Other levels mean what a profiler says they mean. */
static void apply(int level)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, bind_once);
    if (control.cvar && (level == 0 || level == 1))
        cvar_write(control.cvar, control.cvar->refcount.generation, &level);
}

EXPORTED int PMPI_Pcontrol(const int level, ...)
{
    apply(level);
    return control.library ? control.library(level) : MPI_SUCCESS;
}

/* It acts here too, since profilers keep this call to themselves. They also take arguments, such as
 * the name of a region. Nothing tells how many, so as many go on as registers can have held. */
EXPORTED int MPI_Pcontrol(const int level, ...)
{
    apply(level);
    if (!control.profiler)
        return control.library ? control.library(level) : MPI_SUCCESS;
    void *words[5];
    va_list arguments;
    va_start(arguments, level);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = va_arg(arguments, void *);
    va_end(arguments);
    return control.profiler(level, words[0], words[1], words[2], words[3], words[4]);
}

VISIBLE_WITH_MPI(PMPI_Pcontrol, PMPI_Pcontrol)
VISIBLE_WITH_MPI(MPI_Pcontrol, MPI_Pcontrol)
