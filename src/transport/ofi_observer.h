/* Follows the host MPI from a libfabric fabric down to its endpoints. */
#ifndef PVARIUM_TRANSPORT_OFI_OBSERVER_H
#define PVARIUM_TRANSPORT_OFI_OBSERVER_H

#include "transport/ofi_api.h"

/* For the wrapper of fi_fabric. `caller` is its return address. */
void ofi_observer_note_fabric(struct ofi_object *fabric, const void *caller);

#endif
