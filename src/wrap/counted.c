#include "wrap/counted.h"

#include "comm/window.h"
#include "traffic/mode.h"
#include "traffic/recall.h"
#include "traffic/requests.h"
#include "traffic/shares.h"
#include "traffic/transfers.h"
#include "wrap/lifetime.h"

#define UNLIKELY(condition) __builtin_expect(condition, false)
#define WORK(symbol) ((__typeof__(PMPI_##symbol) *)route_work[SYMBOL_##symbol])

/* These calls are short and many, so they get wrappers in which the mode is a constant. */
#define IS_HOT(family, bytes) ((family) <= FAMILY_COMPLETION && (bytes) != NO_BYTES_MAKES_OBJECT)

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists or statements */
#define CALL_HOST(symbol, family, arguments, outer)                                                \
    uint64_t began = call_begin(&call, (family) == FAMILY_IO ? GUARD_SEALED : GUARD_IN_CALL);      \
    int outcome = WORK(symbol) arguments;                                                          \
    call_end(&call, began);                                                                        \
    if (UNLIKELY(!guard_leave(outcome, outer)))                                                    \
        return outcome;

/* It gets a copy, so that `call` has no address and its constants fold. */
#define FINISH(after)                                                                              \
    __attribute__((unused)) const struct call copy = call, *done = &copy;                          \
    after;

#define COUNT_QUICKLY(symbol, family, bytes, arguments, before, after)                             \
    struct recalled recalled = {0};                                                                \
    before;                                                                                        \
    if (RECALL_SERVES(bytes) && UNLIKELY(!recall(&call, bytes, &recalled)))                        \
        return general_##symbol arguments;                                                         \
    CALL_HOST(symbol, family, arguments, GUARD_OPEN)                                               \
    if (RECALL_SERVES(bytes)) {                                                                    \
        recall_count(&call, bytes, recalled);                                                      \
    } else {                                                                                       \
        FINISH(after)                                                                              \
    }                                                                                              \
    return outcome;

/* Each hands on what it is not made for, by a tail call that keeps the return address. */
#define COUNTED(symbol, name, family, bytes, parameters, arguments, before, after)                 \
    __attribute__((noinline)) static int general_##symbol parameters                               \
    {                                                                                              \
        enum guard outer = guard;                                                                  \
        if (outer != GUARD_OPEN && !guard_admits(__builtin_return_address(0)))                     \
            return WORK(symbol) arguments;                                                         \
        struct call call = call_in_any_mode(FUNCTION_##name);                                      \
        before;                                                                                    \
        call_pin(&call);                                                                           \
        CALL_HOST(symbol, family, arguments, outer)                                                \
        FINISH(after)                                                                              \
        return outcome;                                                                            \
    }                                                                                              \
    static int concurrent_##symbol parameters                                                      \
    {                                                                                              \
        struct call call = call_among_threads(FUNCTION_##name);                                    \
        if (UNLIKELY(guard != GUARD_OPEN || !call.memo || call.timing == TIMED_BY_CLOCK))          \
            return general_##symbol arguments;                                                     \
        COUNT_QUICKLY(symbol, family, bytes, arguments, before, after)                             \
    }                                                                                              \
    __attribute__((noinline)) static int timed_##symbol parameters                                 \
    {                                                                                              \
        if (UNLIKELY(guard != GUARD_OPEN || !cycles_are_usable()))                                 \
            return general_##symbol arguments;                                                     \
        struct call call = call_in_series(FUNCTION_##name, TIMED_BY_CYCLES);                       \
        COUNT_QUICKLY(symbol, family, bytes, arguments, before, after)                             \
    }                                                                                              \
    static int serial_##symbol parameters                                                          \
    {                                                                                              \
        if (call_timer_watchers(FUNCTION_##name) != 0)                                             \
            return timed_##symbol arguments;                                                       \
        if (UNLIKELY(guard != GUARD_OPEN))                                                         \
            return general_##symbol arguments;                                                     \
        struct call call = call_in_series(FUNCTION_##name, UNTIMED);                               \
        COUNT_QUICKLY(symbol, family, bytes, arguments, before, after)                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define COUNTED_LARGE COUNTED
#include "traffic/functions.def"
#undef COUNTED

/* The first cast has -Wcast-function-type check each signature against mpi.h. It lets a const pass,
 * on which the hosts' versions disagree. */
static const struct wrappers {
    any_function *general, *serial, *concurrent;
    bool makes_object;
} wrappers[SYMBOL_COUNT] = {
#define COUNTED(symbol, name, family, bytes, ...)                                                  \
    [SYMBOL_##symbol] = {(any_function *)(__typeof__(PMPI_##symbol) *)general_##symbol,            \
                         IS_HOT(family, bytes) ? (any_function *)serial_##symbol : NULL,           \
                         RECALL_SERVES(bytes) ? (any_function *)concurrent_##symbol : NULL,        \
                         (bytes) == NO_BYTES_MAKES_OBJECT},
#include "traffic/functions.def"
};

any_function *counted_wrapper(enum symbol symbol)
{
    const struct wrappers *choice = &wrappers[symbol];
    if (!traffic_is_on())
        return choice->makes_object ? choice->general : NULL;
    any_function *quick = traffic_is_serial() ? choice->serial : choice->concurrent;
    return quick ? quick : choice->general;
}
