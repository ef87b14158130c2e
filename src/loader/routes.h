/* Sets the routes of the exported functions. */
#ifndef PVARIUM_LOADER_ROUTES_H
#define PVARIUM_LOADER_ROUTES_H

/* At the first MPI call and not at load time, so that other processes are left alone. */
void routes_prepare(void);

#endif
