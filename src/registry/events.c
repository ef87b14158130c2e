#include "registry/events.h"

#include "util/clock.h"

#include <errno.h>

bool event_count_listener(struct registry_entry *event, unsigned era, bool is_listening)
{
    if (!gate_enter(&event->gate, era))
        return false;
    watch_count(entry_watch(event, 0), is_listening);
    gate_leave(&event->gate);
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
