#include "mpit/registry/events.h"

#include "common/clock.h"

#include <errno.h>

bool event_count_listener(struct registry_entry *event, unsigned generation, bool is_listening)
{
    if (!refcount_enter(&event->refcount, generation))
        return false;
    watch_count(entry_watch(event, 0), is_listening);
    refcount_leave(&event->refcount);
    return true;
}

void event_raise(struct pvarium_event *storage, const void *record, enum pvarium_safety safety)
{
    const struct registry_entry *event = __atomic_load_n(&storage->watch_.link, __ATOMIC_ACQUIRE);
    if (!event || !record)
        return;
    int saved_errno = errno;
    struct occurrence occurrence = {event, record, safety, clock_nanoseconds()};
    for (struct listener *listener = event->listeners; listener; listener = listener->next)
        listener->hear(listener, &occurrence);
    errno = saved_errno;
}
