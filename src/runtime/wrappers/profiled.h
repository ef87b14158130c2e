/* What the modules of sites, communicators, files and the timeline do around a call. The general
 * wrapper looks everything up, and leaves it in a line of the cache for cached.c. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_PROFILED_H
#define PVARIUM_RUNTIME_WRAPPERS_PROFILED_H

#include "modules/calls/call.h"
#include "modules/files/paths.h"
#include "modules/peers/peers.h"
#include "modules/sites/cache.h"
#include "modules/timeline/timeline.h"
#include "modules/usage.h"
#include "runtime/wrappers/completion.h"

ALWAYS_INLINE enum counted_function function_of(const struct call *call)
{
    return (enum counted_function)(call->counters - call_counters.of);
}

ALWAYS_INLINE struct site_query query_of(const struct call *call, enum bytes_meaning meaning)
{
    struct site_query query = {.function = (int)function_of(call), .comm = call->comm};
    if (IS_SIZED_BEFOREHAND(meaning)) {
        query.datatype = call->datatype;
        query.peer = call->peer;
        query.count = (uint64_t)call->count;
    }
    return query;
}

ALWAYS_INLINE bool may_wait_for_peer(const struct call *call, enum bytes_meaning meaning)
{
    return !call->posts && (meaning == BYTES_SENT || meaning == BYTES_RECEIVED ||
                            meaning == NO_BYTES_PROBED || meaning == NO_BYTES_AWAITED);
}

/* For a call that is long, or the shortest so far. Returns its nanoseconds, which it may mend. */
__attribute__((cold)) uint64_t profiled_note_unusual(struct usage *usage, uint64_t bytes,
                                                     bool may_wait, uint64_t nanoseconds);

/* ---- The general wrapper ---- */

struct site_call {
    struct usage_item *site;  /* NULL if the call is not profiled */
    const void *address;      /* the application's return address */
    struct site_cache *cache; /* NULL if it is not to be cached */
    uint64_t epoch;
};

/* `caller` is the wrapper's return address. */
struct site_call profiled_look_up(const struct call *call, const void *caller, bool may_cache);

ALWAYS_INLINE struct site_call profiled_find_site(struct call *call, const void *caller,
                                                  bool may_cache)
{
    if (call->timing == UNTIMED || !traffic_is_profiled())
        return (struct site_call){0};
    const struct call copy = *call;
    struct site_call found = profiled_look_up(&copy, caller, may_cache);
    if (found.site)
        call->site = heap_reference_of(found.site) << ACTIVITY_SITE_SHIFT;
    return found;
}

ALWAYS_INLINE void profiled_note_time(const struct call *call, uint64_t now)
{
    timeline_note(call->timing == TIMED_BY_CYCLES, now, &call_counters.total_time.nanoseconds);
}

/* These take the place of call_begin and call_end. `usage` may be NULL. */
ALWAYS_INLINE uint64_t profiled_begin(const struct call *call, struct usage *usage,
                                      enum guard inside, enum guard outer)
{
    if (usage)
        count_add(call->is_concurrent, &usage->calls, 1);
    /* Among threads, a call's beginning also adds to the total. */
    if (usage && call->is_concurrent && record_head.overlap >= OVERLAP_ONE_THREAD)
        profiled_note_time(call, call_now(call));
    return call_begin(call, inside, outer);
}

ALWAYS_INLINE uint64_t profiled_end(const struct call *call, uint64_t began, bool is_profiled,
                                    enum guard outer)
{
    uint64_t ended = call_now(call);
    if (is_profiled)
        profiled_note_time(call, ended);
    return call_end(call, began, ended, outer);
}

void profiled_count(const struct call *call, const struct site_call *found,
                    enum bytes_meaning meaning, bool has_succeeded, uint64_t nanoseconds);

/* For the time of a call that has failed. */
void profiled_count_failure(struct usage_item *site, const struct call *call, uint64_t nanoseconds);

#endif
