/* The one exported libfabric symbol. All else is reached through the tables of what it returns. */
#include "transport/ofi_observer.h"
#include "util/compiler.h"
#include "util/symbols.h"

#include <errno.h>

EXPORTED int fi_fabric(void *attributes, struct ofi_object **fabric, void *context);
int fi_fabric(void *attributes, struct ofi_object **fabric, void *context)
{
    /* Each time anew: Open MPI unloads libfabric, and a process may hold more than one. */
    const void *caller = __builtin_return_address(0);
    __typeof__(fi_fabric) *real = symbols_next_version(caller, "fi_fabric", "FABRIC_1.1");
    if (!real)
        return -ENOSYS;
    int status = real(attributes, fabric, context);
    if (status == 0)
        ofi_observer_note_fabric(*fabric, caller);
    return status;
}
