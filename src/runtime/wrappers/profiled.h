/* What the modules of sites, communicators, files and the timeline do around a call. The general
 * wrapper looks everything up, and leaves it in a line of the cache for the quick one. */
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
    return !call->request && !call->is_poll &&
           (meaning == BYTES_SENT || meaning == BYTES_RECEIVED || meaning == NO_BYTES_PROBED ||
            meaning == NO_BYTES_AWAITED);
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

/* ---- The quick wrapper ---- */

/* As call_begin, but a serial call keeps its beginning in its activity alone. */
ALWAYS_INLINE uint64_t quick_begin(const struct call *call, struct site_line *line,
                                   enum bytes_meaning meaning)
{
    if (IS_SIZED_BEFOREHAND(meaning))
        line->bytes = (uint64_t)call->count * line->element_size;
    count_add(call->is_concurrent, &line->usage->calls, 1);
    if (call->is_concurrent) {
        struct call at_site = *call;
        at_site.site = line->word;
        if (record_head.overlap >= OVERLAP_ONE_THREAD)
            profiled_note_time(call, cycles_now());
        return call_begin(&at_site, GUARD_IN_CALL, GUARD_OPEN);
    }
    guard = GUARD_IN_CALL;
    count_add(false, &call->counters->calls, 1);
    activity_show_tag(SERIAL_ACTIVITY, call->tag);
    activity_begin(SERIAL_ACTIVITY, line->word, call->comm, call->shown_peer, cycles_now());
    return 0;
}

/* As guard_leave, but after a failure the guard is not open yet. */
ALWAYS_INLINE bool quick_has_succeeded(int outcome)
{
    return outcome == MPI_SUCCESS && --guard == GUARD_OPEN;
}

/* An error handler may have made calls of its own, so the line is no longer this call's. `word` and
 * `began` are those of a concurrent call. Returns `outcome`. */
__attribute__((cold)) int quick_fail(int outcome, bool is_concurrent, unsigned word,
                                     uint64_t began);

/* It returns what it was given, so that it need not outlast the call. */
__attribute__((cold)) uint64_t quick_pass_edges(uint64_t now);

/* Returns its nanoseconds. */
ALWAYS_INLINE uint64_t quick_end(const struct call *call, uint64_t began)
{
    if (call->is_concurrent)
        return profiled_end(call, began, true, GUARD_OPEN);
    uint64_t ended = cycles_now();
    if (UNLIKELY(word_is_reached(ended, &timeline_due.cycles)))
        ended = quick_pass_edges(ended);
    activity_end(SERIAL_ACTIVITY, 0);
    return cycles_scaled(ended - *(const uint64_t *)&SERIAL_ACTIVITY->began); /* only we write it */
}

/* `place` is a member of the line, so that the usage need not outlast a call. */
ALWAYS_INLINE void quick_count_time(const struct call *call, struct usage *const *place,
                                    enum bytes_meaning meaning, uint64_t bytes,
                                    uint64_t nanoseconds)
{
    if (UNLIKELY(word_is_reached(nanoseconds, &(*place)->unusual) ||
                 !word_is_reached(nanoseconds, &(*place)->shortest)))
        nanoseconds =
            profiled_note_unusual(*place, bytes, may_wait_for_peer(call, meaning), nanoseconds);
    if (!call->is_concurrent) {
        count_add(false, &call->counters->time.nanoseconds, nanoseconds);
        count_add(false, &call_counters.total_time.nanoseconds, nanoseconds);
    }
    count_add(call->is_concurrent, &(*place)->nanoseconds, nanoseconds);
}

/* If its size was not known before, the call has its bytes by now. */
ALWAYS_INLINE void quick_count(struct call *call, struct site_line *line,
                               enum bytes_meaning meaning, uint64_t nanoseconds)
{
    if (!HAS_BYTES(meaning) && meaning != NO_BYTES_AWAITED) {
        quick_count_time(call, &line->usage, meaning, 0, nanoseconds);
        return;
    }
    uint64_t size = IS_SIZED_BEFOREHAND(meaning) ? line->bytes
                    : HAS_BYTES(meaning)         ? call->bytes
                                                 : completed_bytes;
    if (!IS_SIZED_BEFOREHAND(meaning) && UNLIKELY(size_class_of(size) != line->size_class)) {
        line->size_class = size_class_of(size);
        line->sized_usage = usage_of_size(usage_item_of(line->usage), line->size_class);
    }
    quick_count_time(call, &line->sized_usage, meaning, size, nanoseconds);
    if (IS_SIZED_BEFOREHAND(meaning))
        call_add_bytes(call, line->bytes);
    struct usage *usage = line->sized_usage;
    count_add(call->is_concurrent, &usage->sized_calls, 1);
    if (HAS_BYTES(meaning))
        count_add(call->is_concurrent, &usage->bytes, call->bytes);
    if (meaning == BYTES_SENT) {
        count_add(call->is_concurrent, line->messages_of_size, 1);
        peer_add(call->is_concurrent, line->destination, FLOW_SENT, call->bytes);
        peer_add(call->is_concurrent, line->all_destinations, FLOW_SENT, call->bytes);
    }
}

#endif
