/* Making, changing and freeing registrations for events. */
#include "mpit/api/binding.h"
#include "mpit/api/catalog.h"
#include "mpit/api/delivery.h"
#include "mpit/api/mpit.h"
#include "mpit/registry/handles.h"

#if MPI_VERSION >= 4
static struct handle_table handles;

/* The registry's events each have a list of their own. */
static struct listener *_Atomic for_pmpi_events;

static struct registration *find(MPI_T_event_registration handle)
{
    return handle_find(&handles, NO_OWNER, (uintptr_t)handle);
}

static void free_replaced(struct registration *registration)
{
    while (registration->replaced) {
        struct callback *callback = registration->replaced;
        registration->replaced = callback->next_replaced;
        free(callback);
    }
}

static struct registration *find_or_add_unused(struct listener *_Atomic *list)
{
    for (struct listener *listener = *list; listener; listener = listener->next)
        if (!((struct registration *)listener)->is_taken)
            return (struct registration *)listener;
    struct registration *registration = calloc(1, sizeof *registration);
    if (registration) {
        registration->listener = (struct listener){.next = *list, .hear = delivery_hear};
        *list = &registration->listener;
    }
    return registration;
}

static void clear(struct registration *registration)
{
    for (int level = 0; level < SAFETY_LEVELS; level++)
        free(atomic_exchange(&registration->callbacks[level], NULL));
    free_replaced(registration);
    registration->on_dropped = NULL;
    registration->dropped = 0;
}

static int attach(struct registration *registration, void *object, MPI_Info info)
{
    const struct item *event = registration->item;
    if (event->own) {
        registration->generation = event->own->refcount.generation;
        if (!event_count_listener(event->own, registration->generation, true))
            return MPI_T_ERR_INVALID_INDEX;
        registration->holds = HOLD_OPEN;
        return MPI_SUCCESS;
    }
    struct binding binding;
    int status = binding_set(&binding, event->bind, object);
    return status != MPI_SUCCESS ? status
                                 : pmpi.T_event_handle_alloc(event->pmpi_index, binding.address,
                                                             info, &registration->pmpi);
}

int mpit_event_handle_alloc(int event_index, void *obj_handle, MPI_Info info,
                            MPI_T_event_registration *event_registration)
{
    if (!event_registration)
        return MPI_T_ERR_INVALID;
    *event_registration = NULL;
    const struct item *event = mpit_item(ENTRY_EVENT, event_index);
    if (!event)
        return MPI_T_ERR_INVALID_INDEX;
    struct registration *registration =
        find_or_add_unused(event->own ? &event->own->listeners : &for_pmpi_events);
    if (!registration)
        return MPI_T_ERR_MEMORY;
    uintptr_t token = handle_open(&handles, NO_OWNER, registration);
    if (!token)
        return MPI_T_ERR_OUT_OF_HANDLES;

    clear(registration);
    registration->item = event;
    registration->handle = MPIT_HANDLE(MPI_T_event_registration, token);
    int status = attach(registration, obj_handle, info);
    if (status != MPI_SUCCESS) {
        handle_close(&handles, token);
        return status;
    }
    registration->is_taken = true;
    *event_registration = registration->handle;
    return MPI_SUCCESS;
}

int mpit_event_handle_free(MPI_T_event_registration event_registration, void *user_data,
                           MPI_T_event_free_cb_function free_cb_function)
{
    mpit_lock();
    struct registration *registration = find(event_registration);
    if (registration)
        handle_close(&handles, (uintptr_t)event_registration);
    mpit_unlock();
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;

    registration->on_free = free_cb_function;
    registration->on_free_data = user_data;
    if (!registration->item->own) {
        mpit_lock();
        int status =
            pmpi.T_event_handle_free(registration->pmpi, registration, delivery_freed_by_pmpi);
        mpit_unlock();
        return status;
    }
    event_count_listener(registration->item->own, registration->generation, false);
    delivery_close(registration);
    return MPI_SUCCESS;
}

void mpit_free_registrations(void)
{
    for (uintptr_t token = 0; (token = handle_next(&handles, NO_OWNER, token));) {
        MPI_T_event_registration handle = MPIT_HANDLE(MPI_T_event_registration, token);
        find(handle)->on_dropped = NULL;
        mpit_event_handle_free(handle, NULL, NULL);
    }
}

/* Returns NULL also if the event has been withdrawn since. */
static struct registration *find_live(MPI_T_event_registration handle)
{
    struct registration *registration = find(handle);
    const struct registry_entry *own = registration ? registration->item->own : NULL;
    return own && own->refcount.generation != registration->generation ? NULL : registration;
}

int mpit_event_register_callback(MPI_T_event_registration event_registration,
                                 MPI_T_cb_safety cb_safety, MPI_Info info, void *user_data,
                                 MPI_T_event_cb_function event_cb_function)
{
    struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    int level = delivery_level_of(cb_safety);
    if (level < 0)
        return MPI_T_ERR_INVALID;
    struct callback *callback = event_cb_function ? malloc(sizeof *callback) : NULL;
    if (callback)
        *callback = (struct callback){event_cb_function, user_data, registration, NULL};
    else if (event_cb_function)
        return MPI_T_ERR_MEMORY;

    int status = registration->item->own
                     ? MPI_SUCCESS
                     : pmpi.T_event_register_callback(registration->pmpi, cb_safety, info, callback,
                                                      callback ? delivery_from_pmpi : NULL);
    if (status != MPI_SUCCESS) {
        free(callback);
        return status;
    }
    struct callback *replaced = atomic_exchange(&registration->callbacks[level], callback);
    if (replaced) {
        replaced->next_replaced = registration->replaced;
        registration->replaced = replaced;
    }
    /* Open, and no delivery under way. The MPI library's deliveries cannot be counted. */
    if (registration->holds == HOLD_OPEN)
        free_replaced(registration);
    return MPI_SUCCESS;
}

int mpit_event_set_dropped_handler(MPI_T_event_registration event_registration,
                                   MPI_T_event_dropped_cb_function dropped_cb_function)
{
    struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    registration->dropped = 0;
    registration->on_dropped = dropped_cb_function;
    if (registration->item->own)
        return MPI_SUCCESS;
    return pmpi.T_event_set_dropped_handler(registration->pmpi,
                                            dropped_cb_function ? delivery_dropped_by_pmpi : NULL);
}

int mpit_event_handle_set_info(MPI_T_event_registration event_registration, MPI_Info info)
{
    const struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    return registration->item->own ? MPI_SUCCESS
                                   : pmpi.T_event_handle_set_info(registration->pmpi, info);
}

int mpit_event_handle_get_info(MPI_T_event_registration event_registration, MPI_Info *info_used)
{
    const struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    if (!info_used)
        return MPI_T_ERR_INVALID;
    return registration->item->own ? mpit_give_empty_info(info_used)
                                   : pmpi.T_event_handle_get_info(registration->pmpi, info_used);
}

int mpit_event_callback_set_info(MPI_T_event_registration event_registration,
                                 MPI_T_cb_safety cb_safety, MPI_Info info)
{
    const struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    if (delivery_level_of(cb_safety) < 0)
        return MPI_T_ERR_INVALID;
    return registration->item->own
               ? MPI_SUCCESS
               : pmpi.T_event_callback_set_info(registration->pmpi, cb_safety, info);
}

int mpit_event_callback_get_info(MPI_T_event_registration event_registration,
                                 MPI_T_cb_safety cb_safety, MPI_Info *info_used)
{
    const struct registration *registration = find_live(event_registration);
    if (!registration)
        return MPI_T_ERR_INVALID_HANDLE;
    if (delivery_level_of(cb_safety) < 0 || !info_used)
        return MPI_T_ERR_INVALID;
    return registration->item->own
               ? mpit_give_empty_info(info_used)
               : pmpi.T_event_callback_get_info(registration->pmpi, cb_safety, info_used);
}
#else
void mpit_free_registrations(void)
{
}
#endif
