/* Hands a raised event to its listeners, without a lock. */
#ifndef PVARIUM_MPIT_REGISTRY_EVENTS_H
#define PVARIUM_MPIT_REGISTRY_EVENTS_H

#include "mpit/registry/entry.h"

struct occurrence {
    const struct registry_entry *event;
    const void *record;
    enum pvarium_safety safety;
    uint64_t nanoseconds;
};

/* Stays in its list for good, so it must tell for itself whether it still cares. */
struct listener {
    struct listener *next;
    void (*hear)(struct listener *listener, const struct occurrence *occurrence);
};

/* Says that a listener of that generation begins or ceases to care. False if the generation is
 * over. */
bool event_count_listener(struct registry_entry *event, unsigned generation, bool is_listening);

/* What a pvarium_event calls while it is heard. */
void event_raise(struct pvarium_event *storage, const void *record, enum pvarium_safety safety);

#endif
