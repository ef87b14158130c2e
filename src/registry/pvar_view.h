/* One handle's view of a pvar. Views of the same pvar never affect each other. Starting, stopping
 * and reading take no lock and allocate nothing. */
#ifndef PVARIUM_REGISTRY_PVAR_VIEW_H
#define PVARIUM_REGISTRY_PVAR_VIEW_H

#include "registry/variable.h"

struct pvar_view {
    const struct pvar *pvar;
    int count; /* elements that a read may write */
    /* Bit 0 says whether it runs. Above it stands the baseline if so, and else the frozen value.
     * One word, so that a signal handler never meets half an update. */
    _Atomic uint64_t state;
};

static inline bool pvar_is_continuous(const struct pvar *pvar)
{
    return pvar->kind != PVAR_KIND_TIMER;
}

/* Counters and timers begin at zero. */
void pvar_view_open(struct pvar_view *view, const struct pvar *pvar);
void pvar_view_close(struct pvar_view *view);

/* For pvars that are not continuous. Asking for the present state changes nothing. */
void pvar_view_set_running(struct pvar_view *view, bool running);

/* Writes an unsigned long long, a double, an int or a string, by the pvar's kind. Returns false
 * if a text has outgrown `count`. */
bool pvar_view_read(const struct pvar_view *view, void *value);

#endif
