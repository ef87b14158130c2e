#include "runtime/wrappers/counted.h"

#include "runtime/wrappers/cached.h"
#include "runtime/wrappers/wrapping.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists or statements */

/* The MPI library makes collectives of its own only in these, the second for a hint of a file
 * system. So in any other, a collective is the application's. Its caller must not decide that: a
 * callback may make it by a jump on some ranks only, and these would take another algorithm. */
#define SEALS(symbol, family) ((family) == FAMILY_IO || SYMBOL_##symbol == SYMBOL_Comm_split_type)
#define ADMITS(symbol)                                                                             \
    (HAS_CHOICE(symbol) ? guard == GUARD_IN_CALL : guard_admits(__builtin_return_address(0)))

#define COUNT_QUICKLY(otherwise, is_pmpi, may_be_live, symbol, family, meaning, arguments, before, \
                      after)                                                                       \
    struct lookup found = {0};                                                                     \
    before;                                                                                        \
    if (LOOKUP_SERVES(meaning) &&                                                                  \
        UNLIKELY(!lookup_in_cache(&call, meaning, HAS_CHOICE(symbol) && !(may_be_live), &found)))  \
        return otherwise arguments;                                                                \
    if (!LOOKUP_SERVES(meaning))                                                                   \
        call_map_comm_if_timed(&call);                                                             \
    uint64_t began = call_begin(&call, GUARD_IN_CALL, GUARD_OPEN);                                 \
    int outcome = WORK_UNLESS(is_pmpi, symbol) arguments;                                          \
    call_end(&call, began, call_now(&call), GUARD_OPEN);                                           \
    if (UNLIKELY(!guard_open_if_succeeded(outcome)))                                               \
        return guard_open(outcome);                                                                \
    if (LOOKUP_SERVES(meaning)) {                                                                  \
        lookup_count(&call, meaning, found);                                                       \
    } else {                                                                                       \
        FINISH(after)                                                                              \
        call.bytes = copy.bytes;                                                                   \
    }                                                                                              \
    if (call.posts)                                                                                \
        request_note_posted(&call, family, meaning);                                               \
    note_choice(choice_of_##symbol, &call, is_pmpi);                                               \
    if (may_be_live)                                                                               \
        note_sync_point(choice_of_##symbol, &call);                                                \
    return outcome;

/* Each wrapper hands on what it is not made for, by a tail call that keeps the return address. The
 * plain one knows of no timer and no sync point, so calls are routed to it only until they are
 * watched.
 */
#define QUICK_WRAPPERS(mode, is_concurrent, symbol, name, parameters, arguments, family, bytes,    \
                       before, after)                                                              \
    __attribute__((noinline)) static int mode##_##symbol parameters;                               \
    __attribute__((noinline)) static int watched_##mode##_##symbol parameters                      \
    {                                                                                              \
        bool is_timed = call_is_timed(FUNCTION_##name);                                            \
        if (!HAS_CHOICE(symbol) && !is_timed)                                                      \
            return mode##_##symbol arguments;                                                      \
        if (UNLIKELY(guard != GUARD_OPEN || (is_timed && !cycles_are_usable())))                   \
            return general_##symbol arguments;                                                     \
        struct call call =                                                                         \
            call_in_mode(FUNCTION_##name, is_concurrent, is_timed ? TIMED_BY_CYCLES : UNTIMED);    \
        bool is_pmpi = OR_ATTENTION(symbol, 0) == 0;                                               \
        COUNT_QUICKLY(general_##symbol, is_pmpi, true, symbol, family, bytes, arguments, before,   \
                      after)                                                                       \
    }                                                                                              \
    static int mode##_##symbol parameters                                                          \
    {                                                                                              \
        if (UNLIKELY(OR_ATTENTION(symbol, guard) != 0))                                            \
            return (HAS_CHOICE(symbol) ? watched_##mode##_##symbol : general_##symbol)arguments;   \
        struct call call = call_in_mode(FUNCTION_##name, is_concurrent, UNTIMED);                  \
        COUNT_QUICKLY((HAS_CHOICE(symbol) ? watched_##mode##_##symbol : general_##symbol), true,   \
                      false, symbol, family, bytes, arguments, before, after)                      \
    }

/* The MPI library's inner collectives never get pvarium's algorithms. */
#define COUNTED(symbol, name, family, bytes, parameters, arguments, before, after)                 \
    __attribute__((noinline)) static int general_##symbol parameters                               \
    {                                                                                              \
        enum guard outer = guard;                                                                  \
        if (outer != GUARD_OPEN && !ADMITS(symbol))                                                \
            return (HAS_CHOICE(symbol) ? REAL(symbol) : WORK(symbol))arguments;                    \
        struct call call = call_in_any_mode(FUNCTION_##name);                                      \
        before;                                                                                    \
        if ((family) >= FAMILY_COLLECTIVES && call.is_concurrent && !sync_point_knows_thread)      \
            sync_point_note_thread();                                                              \
        call_map_comm_if_timed(&call);                                                             \
        call_pin(&call);                                                                           \
        const struct site_call found = profiled_find_site(                                         \
            &call, __builtin_return_address(0),                                                    \
            outer == GUARD_OPEN && (IS_HOT(family, bytes) || HAS_CHOICE(symbol)));                 \
        uint64_t began =                                                                           \
            profiled_begin(&call, found.site ? &found.site->usage : NULL,                          \
                           SEALS(symbol, family) ? GUARD_SEALED : GUARD_IN_CALL, outer);           \
        int outcome = WORK(symbol) arguments;                                                      \
        uint64_t elapsed = profiled_end(&call, began, found.site, outer);                          \
        bool has_succeeded = guard_leave(outcome, outer);                                          \
        FINISH(if (has_succeeded) after)                                                           \
        if (found.site)                                                                            \
            profiled_count(done, &found, bytes, has_succeeded, elapsed);                           \
        if (UNLIKELY(!has_succeeded))                                                              \
            return outcome;                                                                        \
        if (call.posts)                                                                            \
            request_note_posted(done, family, bytes);                                              \
        note_choice(choice_of_##symbol, &call, false);                                             \
        note_sync_point(choice_of_##symbol, &call);                                                \
        return outcome;                                                                            \
    }                                                                                              \
    QUICK_WRAPPERS(serial, false, symbol, name, parameters, arguments, family, bytes, before,      \
                   after)                                                                          \
    QUICK_WRAPPERS(concurrent, true, symbol, name, parameters, arguments, family, bytes, before,   \
                   after)                                                                          \
    static int testing_##symbol parameters                                                         \
    {                                                                                              \
        struct call call = call_in_mode(FUNCTION_##name, false, UNTIMED);                          \
        before;                                                                                    \
        if (UNLIKELY(guard != GUARD_OPEN) || !untimed_test_fits(&call))                            \
            return serial_##symbol arguments;                                                      \
        struct untimed_test test;                                                                  \
        call_begin(&call, GUARD_IN_CALL, GUARD_OPEN);                                              \
        untimed_test_prepare(&call, &test);                                                        \
        int outcome = REAL(symbol) arguments;                                                      \
        if (UNLIKELY(!guard_has_succeeded(outcome) || *test.found != 0))                           \
            completion_end_untimed(untimed_test_complete(&call, &test), outcome);                  \
        return guard_open(outcome);                                                                \
    }                                                                                              \
    static int uncounted_##symbol parameters                                                       \
    {                                                                                              \
        if (UNLIKELY(OR_ATTENTION(symbol, guard) != 0 || !traffic_is_serial()))                    \
            return general_##symbol arguments;                                                     \
        struct call call = {0};                                                                    \
        before;                                                                                    \
        guard = GUARD_IN_CALL;                                                                     \
        int outcome = REAL(symbol) arguments;                                                      \
        if (guard_leave(outcome, GUARD_OPEN)) {                                                    \
            note_choice(choice_of_##symbol, &call, true);                                          \
            note_sync_point(choice_of_##symbol, &call);                                            \
        }                                                                                          \
        return outcome;                                                                            \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#include "modules/calls/functions.def"
#undef COUNTED

/* The same as serial_Wait, for a plain send or receive. */
static int wait_for_one(MPI_Request *handle, MPI_Status *status)
{
    if (UNLIKELY(guard != GUARD_OPEN) || UNLIKELY(!handle))
        return serial_Wait(handle, status);
    struct request *request = request_guess(*handle);
    if (UNLIKELY(request->handle != *handle))
        return serial_Wait(handle, status);
    unsigned state = pvarium_load(&request->state);
    bool is_receive = state == (REQUEST_RECEIVING | REQUEST_IS_UNNAMED);
    if (UNLIKELY(!is_receive) && state != REQUEST_SENDING)
        return serial_Wait(handle, status);
    guard = GUARD_IN_CALL;
    count_add(false, &call_counters.of[FUNCTION_Wait].calls, 1);
    pvarium_store(&request->state, 0);
    if (UNLIKELY(!is_receive))
        return guard_open(REAL(Wait)(handle, status));
    MPI_Status own;
    status = status == MPI_STATUS_IGNORE ? &own : status;
    int outcome = REAL(Wait)(handle, status);
    if (UNLIKELY(!guard_open_if_succeeded(outcome)))
        return guard_open(outcome);
    count_add(false, &request->posting.counters->bytes, status_bytes(status));
    return MPI_SUCCESS;
}

/* While counting is off, objects still have to be followed. And all ranks have to tell the MPI
 * library's inner collectives alike, though only some may be counting. */
#define IS_ALWAYS_WRAPPED(family, bytes) ((bytes) == NO_BYTES_MAKES_OBJECT || (family) >= FAMILY_IO)

any_function *const general_wrappers[SYMBOL_COUNT] = {
#define COUNTED(symbol, ...) [SYMBOL_##symbol] = WRAPPER_IF(true, symbol, general_##symbol),
#include "modules/calls/functions.def"
#undef COUNTED
};

static const struct wrappers {
    struct quick_wrappers {
        any_function *plain, *watched;
    } serial, concurrent;
    any_function *while_off;
    any_function *shortcut; /* in place of the serial plain one */
    bool only_counts;       /* even in its work */
} wrappers[SYMBOL_COUNT] = {
#define QUICK_IF(condition, symbol, mode)                                                          \
    {                                                                                              \
        WRAPPER_IF(condition, symbol, mode##_##symbol),                                            \
            WRAPPER_IF(condition, symbol, watched_##mode##_##symbol)                               \
    }
#define COUNTED(symbol, name, family, bytes, ...)                                                  \
    [SYMBOL_##symbol] = {QUICK_IF(IS_HOT(family, bytes) || HAS_CHOICE(symbol), symbol, serial),    \
                         QUICK_IF(IS_HOT_AMONG_THREADS(family, bytes), symbol, concurrent),        \
                         HAS_CHOICE(symbol) ? (any_function *)uncounted_##symbol                   \
                                            : WRAPPER_IF(IS_ALWAYS_WRAPPED(family, bytes), symbol, \
                                                         general_##symbol),                        \
                         SYMBOL_##symbol == SYMBOL_Wait                                            \
                             ? (any_function *)wait_for_one                                        \
                             : WRAPPER_IF((bytes) == NO_BYTES_TESTED, symbol, testing_##symbol),   \
                         (family) == FAMILY_COMPLETION},
#include "modules/calls/functions.def"
};

any_function *counted_wrapper(enum symbol symbol)
{
    const struct wrappers *choice = &wrappers[symbol];
    if (!traffic_is_on())
        return choice->only_counts && !choice->while_off ? route_pmpi[symbol] : choice->while_off;
    struct quick_wrappers pair = traffic_is_serial() ? choice->serial : choice->concurrent;
    any_function *quick = traffic_is_profiled()                     ? cached_wrapper(symbol)
                          : traffic_is_watched()                    ? pair.watched
                          : traffic_is_serial() && choice->shortcut ? choice->shortcut
                                                                    : pair.plain;
    return quick ? quick : general_wrappers[symbol];
}
