#include "mpit/api/delivery.h"

#if MPI_VERSION >= 4
static const MPI_T_cb_safety safeties[SAFETY_LEVELS] = {
    [PVARIUM_REQUIRE_NONE] = MPI_T_CB_REQUIRE_NONE,
    [PVARIUM_REQUIRE_MPI_RESTRICTED] = MPI_T_CB_REQUIRE_MPI_RESTRICTED,
    [PVARIUM_REQUIRE_THREAD_SAFE] = MPI_T_CB_REQUIRE_THREAD_SAFE,
    [PVARIUM_REQUIRE_ASYNC_SIGNAL_SAFE] = MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE};

int delivery_level_of(MPI_T_cb_safety safety)
{
    for (int level = 0; level < SAFETY_LEVELS; level++)
        if (safeties[level] == safety)
            return level;
    return -1;
}

static const struct callback *lowest_sufficient(const struct registration *registration,
                                                unsigned level)
{
    const struct callback *callback = NULL;
    for (; !callback && level < SAFETY_LEVELS; level++)
        callback = registration->callbacks[level];
    return callback;
}

static void call(const struct callback *callback, struct instance instance, MPI_T_cb_safety safety)
{
    instance.self = &instance;
    callback->function((MPI_T_event_instance)&instance, callback->registration->handle, safety,
                       callback->user_data);
    instance.self = NULL;
}

static void tell_dropped(const struct callback *callback, MPI_Count count, int source,
                         MPI_T_cb_safety safety)
{
    MPI_T_event_dropped_cb_function *handler = callback->registration->on_dropped;
    if (!handler || count <= 0)
        return;
    handler(count, callback->registration->handle, source, safety, callback->user_data);
}

static void tell_own_dropped(const struct callback *callback, unsigned level)
{
    uint64_t count = atomic_exchange(&callback->registration->dropped, 0);
    tell_dropped(callback, count < INT64_MAX ? (MPI_Count)count : INT64_MAX, OWN_SOURCE,
                 safeties[level]);
}

static void end(struct registration *registration, MPI_T_cb_safety safety)
{
    if (registration->on_free)
        registration->on_free(registration->handle, safety, registration->on_free_data);
    registration->is_taken = false;
}

static bool hold(struct registration *registration)
{
    unsigned holds = registration->holds;
    while ((holds & HOLD_OPEN) &&
           !atomic_compare_exchange_weak(&registration->holds, &holds, holds + HOLD_DELIVERY))
        continue;
    return holds & HOLD_OPEN;
}

static void let_go(struct registration *registration, unsigned amount, unsigned level)
{
    if (atomic_fetch_sub(&registration->holds, amount) == amount)
        end(registration, safeties[level]);
}

void delivery_hear(struct listener *listener, const struct occurrence *occurrence)
{
    struct registration *registration = (struct registration *)listener;
    unsigned level =
        occurrence->safety < (unsigned)SAFETY_LEVELS ? occurrence->safety : SAFETY_LEVELS - 1;
    if (!hold(registration))
        return;
    if (registration->generation == occurrence->event->refcount.generation) {
        const struct callback *callback = lowest_sufficient(registration, level);
        if (callback)
            tell_own_dropped(callback, level);
        else if (registration->on_dropped)
            registration->dropped++;
        /* The dropped handler may have freed the registration. */
        if (callback && (registration->holds & HOLD_OPEN))
            call(callback, (struct instance){.own = occurrence}, safeties[level]);
    }
    let_go(registration, HOLD_DELIVERY, level);
}

void delivery_close(struct registration *registration)
{
    unsigned level = mpit_is_threaded() ? PVARIUM_REQUIRE_THREAD_SAFE : PVARIUM_REQUIRE_NONE;
    /* Else a tool whose callback never sufficed would not learn what it missed. It is told only
     * if no delivery is under way, since then no other callback runs beside this one. */
    unsigned alone = HOLD_OPEN;
    if (atomic_compare_exchange_strong(&registration->holds, &alone, HOLD_DELIVERY)) {
        const struct callback *callback = lowest_sufficient(registration, PVARIUM_REQUIRE_NONE);
        if (callback)
            tell_own_dropped(callback, PVARIUM_REQUIRE_NONE);
        let_go(registration, HOLD_DELIVERY, PVARIUM_REQUIRE_NONE);
    } else {
        let_go(registration, HOLD_OPEN, level);
    }
}

void delivery_from_pmpi(MPI_T_event_instance event_instance,
                        MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety,
                        void *user_data)
{
    (void)event_registration;
    call(user_data, (struct instance){.pmpi = event_instance}, cb_safety);
}

void delivery_dropped_by_pmpi(MPI_Count count, MPI_T_event_registration event_registration,
                              int source_index, MPI_T_cb_safety cb_safety, void *user_data)
{
    (void)event_registration;
    if (user_data)
        tell_dropped(user_data, count, FIRST_PMPI_SOURCE + source_index, cb_safety);
}

void delivery_freed_by_pmpi(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety,
                            void *user_data)
{
    (void)event_registration;
    end(user_data, cb_safety);
}
#endif
