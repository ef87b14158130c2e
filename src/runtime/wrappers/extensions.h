/* Wrappers of functions that mpi.h need not declare, or whose arguments vary. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_EXTENSIONS_H
#define PVARIUM_RUNTIME_WRAPPERS_EXTENSIONS_H

#include "common/loader_interface.h"

struct extension {
    const char *name;
    any_function *wrapper;
};

/* Each ends with zeros. */
extern const struct extension errhandler_extensions[], threadcomm_extensions[];

void pcontrol_lead(void);

#endif
