#include "wrap/counted.h"

#include "comm/window.h"
#include "traffic/mode.h"
#include "traffic/recall.h"
#include "traffic/requests.h"
#include "traffic/shares.h"
#include "traffic/transfers.h"
#include "wrap/lifetime.h"

#define WORK(symbol) ((__typeof__(PMPI_##symbol) *)route_work[SYMBOL_##symbol])

/* These calls are short and many, so they get wrappers in which the mode is a constant. */
#define IS_HOT(family, bytes) ((family) <= FAMILY_COMPLETION && (bytes) != NO_BYTES_MAKES_OBJECT)

#define CALL_HOST(symbol, family, arguments)                                                       \
    uint64_t began = call_begin(&call, (family) == FAMILY_IO ? GUARD_SEALED : GUARD_IN_CALL);      \
    int outcome = WORK(symbol) arguments;                                                          \
    call_end(&call, began);                                                                        \
    if (__builtin_expect(!guard_leave(outcome, GUARD_OPEN), false))                                \
        return outcome;

/* It gets a copy, so that `call` has no address and its constants fold. */
#define FINISH(after)                                                                              \
    __attribute__((unused)) const struct call copy = call, *done = &copy;                          \
    after;

#define COUNT_IN_SERIES(timing, symbol, name, family, bytes, arguments, before, after)             \
    struct call call = call_in_series(FUNCTION_##name, timing);                                    \
    struct recalled recalled = {0};                                                                \
    before;                                                                                        \
    if (RECALL_SERVES(bytes) && __builtin_expect(!recall(&call, bytes, &recalled), false))         \
        return general_##symbol arguments;                                                         \
    CALL_HOST(symbol, family, arguments)                                                           \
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
        if (guard != GUARD_OPEN && !guard_admits(__builtin_return_address(0)))                     \
            return WORK(symbol) arguments;                                                         \
        struct call call = call_in_any_mode(FUNCTION_##name);                                      \
        before;                                                                                    \
        CALL_HOST(symbol, family, arguments)                                                       \
        FINISH(after)                                                                              \
        return outcome;                                                                            \
    }                                                                                              \
    __attribute__((noinline)) static int timed_##symbol parameters                                 \
    {                                                                                              \
        if (__builtin_expect(guard != GUARD_OPEN || !cycles_are_usable(), false))                  \
            return general_##symbol arguments;                                                     \
        COUNT_IN_SERIES(TIMED_BY_CYCLES, symbol, name, family, bytes, arguments, before, after)    \
    }                                                                                              \
    static int serial_##symbol parameters                                                          \
    {                                                                                              \
        if (__builtin_expect(call_timer_watchers(FUNCTION_##name) != 0 || guard != GUARD_OPEN,     \
                             false))                                                               \
            return timed_##symbol arguments;                                                       \
        COUNT_IN_SERIES(UNTIMED, symbol, name, family, bytes, arguments, before, after)            \
    }
#define COUNTED_LARGE COUNTED
#include "traffic/functions.def"
#undef COUNTED

/* The first cast has -Wcast-function-type check each signature against mpi.h. It lets a const pass,
 * on which the hosts' versions disagree. */
static const struct wrappers {
    any_function *general, *serial;
    bool makes_object;
} wrappers[SYMBOL_COUNT] = {
#define COUNTED(symbol, name, family, bytes, ...)                                                  \
    [SYMBOL_##symbol] = {(any_function *)(__typeof__(PMPI_##symbol) *)general_##symbol,            \
                         IS_HOT(family, bytes) ? (any_function *)serial_##symbol : NULL,           \
                         (bytes) == NO_BYTES_MAKES_OBJECT},
#include "traffic/functions.def"
};

any_function *counted_wrapper(enum symbol symbol)
{
    const struct wrappers *choice = &wrappers[symbol];
    if (!traffic_is_on())
        return choice->makes_object ? choice->general : NULL;
    return traffic_is_serial() && choice->serial ? choice->serial : choice->general;
}
