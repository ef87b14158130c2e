/* Leads the MPI library's calls of UCX and libfabric through the observers. Only the MPI library's
 * own references are rebound: the program, or a library of its own, may use another copy of either.
 */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_HOOKS_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_HOOKS_H

struct layer_hooks {
    const char *soname; /* how that of the layer's library begins */
    /* Finds the real functions, given a handle on a part of the MPI library that uses them. */
    void (*bind)(void *user);
    /* The hook that stands for that function, or NULL. */
    void *(*hook_for)(const char *name);
};

extern const struct layer_hooks ucx_hooks, ofi_hooks;

/* Before the MPI library starts. It also covers the plug-ins that the MPI library loads later. */
void hooks_attach(void);

#endif
