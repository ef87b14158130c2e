/* How a call is counted once it has its line of the cache of sites. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_BY_LINE_H
#define PVARIUM_RUNTIME_WRAPPERS_BY_LINE_H

#include "runtime/wrappers/profiled.h"

/* ---- Counts ---- */

ALWAYS_INLINE void line_count_call(const struct call *call, const struct site_line *line)
{
    count_add(call->is_concurrent, &line->usage->calls, 1);
    if (!call->is_concurrent)
        count_add(false, &call->counters->calls, 1);
}

__attribute__((cold)) void line_resize(struct site_line *line, uint64_t bytes);

/* For a call whose size is known only afterwards. */
ALWAYS_INLINE void line_note_size(struct site_line *line, uint64_t bytes)
{
    if (UNLIKELY(bytes != line->bytes))
        line_resize(line, bytes);
}

/* Once it has succeeded, and the line has its size. */
ALWAYS_INLINE void line_count_bytes(struct call *call, const struct site_line *line,
                                    enum bytes_meaning meaning)
{
    if (IS_SIZED_BEFOREHAND(meaning))
        call_add_bytes(call, line->bytes);
    struct usage *usage = line->sized_usage;
    if (HAS_BYTES(meaning) || meaning == NO_BYTES_AWAITED)
        count_add(call->is_concurrent, &usage->sized_calls, 1);
    if (HAS_BYTES(meaning))
        count_add(call->is_concurrent, &usage->bytes, call->bytes);
    if (meaning == BYTES_SENT) {
        count_add(call->is_concurrent, line->messages_of_size, 1);
        peer_add(call->is_concurrent, line->destination, FLOW_SENT, call->bytes);
        peer_add(call->is_concurrent, line->all_destinations, FLOW_SENT, call->bytes);
    }
}

/* ---- A timed call ---- */

/* As call_begin, but a serial call keeps its beginning in its activity alone. */
ALWAYS_INLINE uint64_t line_begin(const struct call *call, const struct site_line *line)
{
    line_count_call(call, line);
    if (call->is_concurrent) {
        struct call at_site = *call;
        at_site.site = line->word;
        if (record_head.overlap >= OVERLAP_ONE_THREAD)
            profiled_note_time(call, cycles_now());
        return call_begin(&at_site, GUARD_IN_CALL, GUARD_OPEN);
    }
    guard = GUARD_IN_CALL;
    activity_show_tag(SERIAL_ACTIVITY, call->tag);
    activity_begin(SERIAL_ACTIVITY, line->word, call->comm, call->shown_peer, cycles_now());
    return 0;
}

/* An error handler may have made calls of its own, so the line is no longer this call's. `word` and
 * `began` are those of a concurrent call. Returns `outcome`. */
__attribute__((cold)) int line_fail(int outcome, bool is_concurrent, unsigned word, uint64_t began);

/* It returns what it was given, so that it need not outlast the call. */
__attribute__((cold)) uint64_t line_pass_edges(uint64_t now);

/* Returns its nanoseconds. */
ALWAYS_INLINE uint64_t line_end(const struct call *call, uint64_t began)
{
    if (call->is_concurrent)
        return profiled_end(call, began, true, GUARD_OPEN);
    uint64_t ended = cycles_now();
    if (UNLIKELY(word_is_reached(ended, &timeline_due.cycles)))
        ended = line_pass_edges(ended);
    return cycles_scaled(ended - *(const uint64_t *)&SERIAL_ACTIVITY->began); /* only we write it */
}

/* Once the line has its size. Returns the nanoseconds, which it may mend. */
ALWAYS_INLINE uint64_t line_count_time(const struct call *call, const struct site_line *line,
                                       enum bytes_meaning meaning, uint64_t nanoseconds)
{
    if (UNLIKELY(word_is_reached(nanoseconds, &line->sized_usage->unusual) ||
                 !word_is_reached(nanoseconds, &line->sized_usage->shortest)))
        nanoseconds = profiled_note_unusual(line->sized_usage, line->bytes,
                                            may_wait_for_peer(call, meaning), nanoseconds);
    if (!call->is_concurrent) {
        atomic_store_explicit(&SERIAL_ACTIVITY->call, 0, memory_order_release);
        count_add(false, &call->counters->time.nanoseconds, nanoseconds);
        count_add(false, &call_counters.total_time.nanoseconds, nanoseconds);
    }
    count_add(call->is_concurrent, &line->sized_usage->nanoseconds, nanoseconds);
    return nanoseconds;
}

/* ---- A serial call that may go untimed ---- */

/* Around a timed one. The first is only for a test or a probe. */
void line_pass_polls(const struct site_line *line);
void line_note_sample(struct site_line *line, bool is_poll, uint64_t nanoseconds);

/* For an untimed test or probe that has found something or has failed. Returns `outcome`. */
int line_end_untimed_test(struct site_line *line, const struct untimed_test *test, int outcome);

/* ---- A serial MPI_Wait for a receive ---- */

__attribute__((cold)) void line_find_usage(struct request *request, uint64_t bytes);

ALWAYS_INLINE void line_count_arrival(struct request *request, uint64_t bytes)
{
    count_add(false, &request->posting.counters->bytes, bytes);
    if (UNLIKELY(bytes != request->usage_bytes) ||
        UNLIKELY(request->posting.site != request->usage_site))
        line_find_usage(request, bytes);
    struct usage *usage = request->usage;
    count_add(false, &usage->sized_calls, 1);
    count_add(false, &usage->bytes, bytes);
}

#endif
