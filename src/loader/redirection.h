/* A look-up in the MPI library itself passes a preload by: that of a tool which chains by
 * dlsym(RTLD_NEXT), of a dlopen handle, or of a plug-in under RTLD_DEEPBIND. So the library's own
 * symbols are made to lead here too, in this process's copy of its table. */
#ifndef PVARIUM_LOADER_REDIRECTION_H
#define PVARIUM_LOADER_REDIRECTION_H

#include "common/elf.h"

/* At load time, and after each dlopen. `tell` gets each library that is new then, and may be NULL.
 */
void redirection_follow_loads(bool is_late, void (*tell)(const struct elf_object *object));

/* The MPI library's PMPI function, or NULL. */
void *redirection_original(int routed);

#endif
