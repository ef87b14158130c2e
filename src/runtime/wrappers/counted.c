#include "runtime/wrappers/counted.h"

#include "common/compiler.h"
#include "modules/calls/files.h"
#include "modules/calls/shares.h"
#include "modules/collectives/choice.h"
#include "modules/collectives/variables.h"
#include "modules/communicators/items.h"
#include "modules/dims/shapes.h"
#include "mpi/mode.h"
#include "mpi/window.h"
#include "runtime/sync_point.h"
#include "runtime/wrappers/lifetime.h"
#include "runtime/wrappers/profiled.h"
#include "runtime/wrappers/recall.h"
#include "runtime/wrappers/requests.h"
#include "runtime/wrappers/transfers.h"

#define WORK(symbol) ((__typeof__(PMPI_##symbol) *)route_work[SYMBOL_##symbol])
#define REAL(symbol) ((__typeof__(PMPI_##symbol) *)route_pmpi[SYMBOL_##symbol])

/* These calls are short and many, so they get wrappers in which the mode is a constant. */
#define IS_HOT(family, bytes)                                                                      \
    (RECALL_SERVES(bytes) || ((family) <= FAMILY_COMPLETION && (bytes) != NO_BYTES_MAKES_OBJECT))
/* Among threads that takes a call which looks into no handle afterwards. */
#define IS_HOT_AMONG_THREADS(family, bytes)                                                        \
    (RECALL_SERVES(bytes) ||                                                                       \
     ((family) <= FAMILY_COMPLETION && ((bytes) == NO_BYTES || (bytes) == NO_BYTES_AWAITED)))

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists or statements */
#define IF_FUNCTION(function, name, NAME, own, wanted)                                             \
    FUNCTION_##function == wanted ? COLLECTIVE_##NAME:
#define COLLECTIVE_OF(name) (EACH_COLLECTIVE(IF_FUNCTION, FUNCTION_##name) COLLECTIVES)
#define HAS_CHOICE(symbol) ((int)choice_of_##symbol != COLLECTIVES)
#define OR_ATTENTION(symbol, bits) (HAS_CHOICE(symbol) ? coll_attention(bits) : (bits))

/* The MPI library makes collectives of its own only in these, the second for a hint of a file
 * system. So in any other, a collective is the application's. Its caller must not decide that: a
 * callback may make it by a jump on some ranks only, and these would take another algorithm. */
#define SEALS(symbol, family) ((family) == FAMILY_IO || SYMBOL_##symbol == SYMBOL_Comm_split_type)
#define ADMITS(symbol)                                                                             \
    (HAS_CHOICE(symbol) ? guard == GUARD_IN_CALL : guard_admits(__builtin_return_address(0)))

/* It gets a copy, so that `call` has no address and its constants fold. */
#define FINISH(...)                                                                                \
    __attribute__((unused)) struct call copy = call, *done = &copy;                                \
    __VA_ARGS__;

/* `is_pmpi` if the choice is `host` and nobody listens. */
#define WORK_QUICKLY(is_pmpi, is_profiled, symbol, arguments)                                      \
    (SYMBOL_##symbol == SYMBOL_Wait && !call.is_concurrent                                         \
         ? completion_wait_serially(call.awaited, call.status, is_profiled)                        \
         : (HAS_CHOICE(symbol) && is_pmpi ? REAL(symbol) : WORK(symbol)) arguments)

#define COUNT_QUICKLY(is_pmpi, may_be_live, symbol, family, meaning, arguments, before, after)     \
    struct recalled recalled = {0};                                                                \
    before;                                                                                        \
    if (RECALL_SERVES(meaning) && UNLIKELY(!recall(&call, meaning, &recalled)))                    \
        return general_##symbol arguments;                                                         \
    if (!RECALL_SERVES(meaning))                                                                   \
        call_map_comm_if_timed(&call);                                                             \
    uint64_t began = call_begin(&call, GUARD_IN_CALL, GUARD_OPEN);                                 \
    int outcome = WORK_QUICKLY(is_pmpi, false, symbol, arguments);                                 \
    call_end(&call, began, call_now(&call), GUARD_OPEN);                                           \
    if (UNLIKELY(!guard_leave(outcome, GUARD_OPEN)))                                               \
        return outcome;                                                                            \
    if (RECALL_SERVES(meaning)) {                                                                  \
        recall_count(&call, meaning, recalled);                                                    \
    } else {                                                                                       \
        FINISH(after)                                                                              \
        call.bytes = copy.bytes;                                                                   \
    }                                                                                              \
    if (call.request)                                                                              \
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
        COUNT_QUICKLY(is_pmpi, true, symbol, family, bytes, arguments, before, after)              \
    }                                                                                              \
    static int mode##_##symbol parameters                                                          \
    {                                                                                              \
        if (UNLIKELY(OR_ATTENTION(symbol, guard) != 0))                                            \
            return (HAS_CHOICE(symbol) ? watched_##mode##_##symbol : general_##symbol)arguments;   \
        struct call call = call_in_mode(FUNCTION_##name, is_concurrent, UNTIMED);                  \
        COUNT_QUICKLY(true, false, symbol, family, bytes, arguments, before, after)                \
    }

#define COUNT_BY_LINE(is_concurrent, symbol, family, meaning, arguments, after)                    \
    bool is_pmpi = OR_ATTENTION(symbol, 0) == 0;                                                   \
    unsigned word = (is_concurrent) ? line->word : 0;                                              \
    uint64_t began = quick_begin(&call, line, meaning);                                            \
    int outcome = WORK_QUICKLY(is_pmpi, true, symbol, arguments);                                  \
    if (UNLIKELY(!quick_has_succeeded(outcome)))                                                   \
        return quick_fail(outcome, is_concurrent, word, began);                                    \
    uint64_t elapsed = quick_end(&call, began);                                                    \
    if (HAS_BYTES(meaning) && !IS_SIZED_BEFOREHAND(meaning)) {                                     \
        FINISH(after)                                                                              \
        call.bytes = copy.bytes;                                                                   \
    }                                                                                              \
    quick_count(&call, line, meaning, elapsed);                                                    \
    if (call.request) {                                                                            \
        call.site = line->word;                                                                    \
        request_note_posted(&call, family, meaning);                                               \
    }                                                                                              \
    note_choice(choice_of_##symbol, &call, is_pmpi);                                               \
    note_sync_point(choice_of_##symbol, &call);                                                    \
    return outcome;

/* Once calls are profiled, these serve those that the cache of sites knows. The first leaves it to
 * the second to look past a binding, which would cost it registers. */
#define PROFILED_WRAPPER(wrapper, otherwise, stack, is_concurrent, symbol, name, parameters,       \
                         arguments, family, meaning, before, after)                                \
    __attribute__((noinline)) static int wrapper##_##symbol parameters                             \
    {                                                                                              \
        struct site_cache *cache = site_cache_if_fresh(is_concurrent);                             \
        if (UNLIKELY(guard != GUARD_OPEN || !cache ||                                              \
                     ((is_concurrent) && (meaning) == BYTES_SHARED_LIST)))                         \
            return general_##symbol arguments;                                                     \
        struct call call = call_in_mode(FUNCTION_##name, is_concurrent, TIMED_BY_CYCLES);          \
        before;                                                                                    \
        struct site_line *line =                                                                   \
            site_cache_find(cache, query_of(&call, meaning), __builtin_return_address(0), stack);  \
        if (UNLIKELY(!line || call.needs_general))                                                 \
            return otherwise##_##symbol arguments;                                                 \
        COUNT_BY_LINE(is_concurrent, symbol, family, meaning, arguments, after)                    \
    }
#define PROFILED_WRAPPERS(...)                                                                     \
    PROFILED_WRAPPER(past_binding, general, __builtin_dwarf_cfa(), false, __VA_ARGS__)             \
    PROFILED_WRAPPER(profiled_serial, past_binding, NULL, false, __VA_ARGS__)                      \
    PROFILED_WRAPPER(profiled_concurrent, general, __builtin_dwarf_cfa(), true, __VA_ARGS__)

/* The MPI library's inner collectives never get pvarium's algorithms. */
#define COUNTED(symbol, name, family, bytes, parameters, arguments, before, after)                 \
    enum {                                                                                         \
        choice_of_##symbol = COLLECTIVE_OF(name)                                                   \
    };                                                                                             \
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
        if (call.request)                                                                          \
            request_note_posted(done, family, bytes);                                              \
        note_choice(choice_of_##symbol, &call, false);                                             \
        note_sync_point(choice_of_##symbol, &call);                                                \
        return outcome;                                                                            \
    }                                                                                              \
    QUICK_WRAPPERS(serial, false, symbol, name, parameters, arguments, family, bytes, before,      \
                   after)                                                                          \
    QUICK_WRAPPERS(concurrent, true, symbol, name, parameters, arguments, family, bytes, before,   \
                   after)                                                                          \
    PROFILED_WRAPPERS(symbol, name, parameters, arguments, family, bytes, before, after)           \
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

/* The collectives with algorithms of pvarium's own note their choice in their work. */
ALWAYS_INLINE void note_choice(int collective, const struct call *call, bool is_pmpi)
{
    if (collective == COLLECTIVES)
        return;
    if (is_pmpi || (collective >= COLLECTIVES_WITH_OWN && coll_attention(0) == 0))
        count_add(call->is_concurrent, &coll_counts.chosen[collective][ALGORITHM_HOST], 1);
    else if (collective >= COLLECTIVES_WITH_OWN)
        choice_note_pmpi((enum collective)collective, call->comm);
}

/* An allreduce of nothing need not wait for the other ranks. */
ALWAYS_INLINE void note_sync_point(int collective, const struct call *call)
{
    if ((collective == COLLECTIVE_BARRIER ||
         (collective == COLLECTIVE_ALLREDUCE && call->count > 0)) &&
        pvarium_load(&sync_point_is_on))
        sync_point_count(call->is_concurrent, call->comm);
}

#define COUNTED_LARGE COUNTED
#include "modules/calls/functions.def"
#undef COUNTED

/* While counting is off, objects still have to be followed. And all ranks have to tell the MPI
 * library's inner collectives alike, though only some may be counting. */
#define IS_ALWAYS_WRAPPED(family, bytes) ((bytes) == NO_BYTES_MAKES_OBJECT || (family) >= FAMILY_IO)

/* The first cast has -Wcast-function-type check each signature against mpi.h. It lets a const pass,
 * on which the MPI libraries' versions disagree. */
static const struct wrappers {
    any_function *general;
    struct quick_wrappers {
        any_function *plain, *watched, *profiled;
    } serial, concurrent;
    any_function *while_off;
    bool only_counts; /* even in its work */
} wrappers[SYMBOL_COUNT] = {
#define QUICK_IF(condition, wrapper)                                                               \
    {                                                                                              \
        (condition) ? (any_function *)(wrapper) : NULL,                                            \
            (condition) ? (any_function *)watched_##wrapper : NULL,                                \
            (condition) ? (any_function *)profiled_##wrapper : NULL                                \
    }
#define COUNTED(symbol, name, family, bytes, ...)                                                  \
    [SYMBOL_##symbol] = {(any_function *)(__typeof__(PMPI_##symbol) *)general_##symbol,            \
                         QUICK_IF(IS_HOT(family, bytes) || HAS_CHOICE(symbol), serial_##symbol),   \
                         QUICK_IF(IS_HOT_AMONG_THREADS(family, bytes), concurrent_##symbol),       \
                         HAS_CHOICE(symbol)                 ? (any_function *)uncounted_##symbol   \
                         : IS_ALWAYS_WRAPPED(family, bytes) ? (any_function *)general_##symbol     \
                                                            : NULL,                                \
                         (family) == FAMILY_COMPLETION},
#include "modules/calls/functions.def"
};

any_function *counted_wrapper(enum symbol symbol)
{
    const struct wrappers *choice = &wrappers[symbol];
    if (!traffic_is_on())
        return choice->only_counts && !choice->while_off ? route_pmpi[symbol] : choice->while_off;
    struct quick_wrappers pair = traffic_is_serial() ? choice->serial : choice->concurrent;
    any_function *quick = traffic_is_profiled()  ? pair.profiled
                          : traffic_is_watched() ? pair.watched
                                                 : pair.plain;
    return quick ? quick : choice->general;
}
