/* A tool's registration for an event, and the calling of its callbacks. Delivery takes no lock and
 * allocates nothing, so registrations are reused and never freed. */
#ifndef PVARIUM_MPIT_API_DELIVERY_H
#define PVARIUM_MPIT_API_DELIVERY_H

#include "mpit/api/events.h"
#include "mpit/api/state.h"

#if MPI_VERSION >= 4
enum {
    SAFETY_LEVELS = PVARIUM_REQUIRE_ASYNC_SIGNAL_SAFE + 1
};

enum {
    HOLD_OPEN = 1,
    HOLD_DELIVERY = 2
};

/* Never changed, so that a function always meets its own data. */
struct callback {
    MPI_T_event_cb_function *function;
    void *user_data;
    struct registration *registration;
    struct callback *next_replaced;
};

struct registration {
    struct listener listener; /* first, so that each leads to the other */
    /* HOLD_OPEN, and a HOLD_DELIVERY for each. Whoever brings it to 0 ends the registration. */
    _Atomic unsigned holds;
    atomic_bool is_taken; /* until it has ended */

    const struct item *item;
    MPI_T_event_registration handle;
    unsigned generation;           /* if the event is ours */
    MPI_T_event_registration pmpi; /* if not */

    struct callback *_Atomic callbacks[SAFETY_LEVELS];
    struct callback *replaced; /* a delivery may still be using them */
    MPI_T_event_dropped_cb_function *_Atomic on_dropped;
    _Atomic uint64_t dropped;
    MPI_T_event_free_cb_function *on_free;
    void *on_free_data;
};

/* Returns -1 for a value that is no level. */
int delivery_level_of(MPI_T_cb_safety safety);

/* The `hear` of a registration for one of the registry's events. */
void delivery_hear(struct listener *listener, const struct occurrence *occurrence);

/* Lets no more of the registry's events in, and calls on_free after the last. Needs no lock. */
void delivery_close(struct registration *registration);

/* For the MPI library to call. The user_data is a callback, and for the last a registration. */
MPI_T_event_cb_function delivery_from_pmpi;
MPI_T_event_dropped_cb_function delivery_dropped_by_pmpi;
MPI_T_event_free_cb_function delivery_freed_by_pmpi;
#endif

#endif
