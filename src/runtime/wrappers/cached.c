#include "runtime/wrappers/cached.h"

#include "runtime/wrappers/by_line.h"
#include "runtime/wrappers/wrapping.h"

/* The line of each function's latest serial call. A wrapper hands it on here, since all registers
 * may hold arguments. */
static struct site_line *latest_lines[COUNTED_FUNCTIONS] = {[0 ... COUNTED_FUNCTIONS - 1] =
                                                                &site_line_of_none};

#define GENERAL(symbol) ((__typeof__(PMPI_##symbol) *)general_wrappers[SYMBOL_##symbol])

#define IS_POLL(meaning) ((meaning) == NO_BYTES_TESTED || (meaning) == NO_BYTES_POLLED)

/* Only a call that cannot block may go untimed, so no wait is ever missed. */
#define MAY_GO_UNTIMED(meaning)                                                                    \
    (IS_POLL(meaning) || (call.posts && ((meaning) == BYTES_POSTED || (meaning) == BYTES_SENT)))

ALWAYS_INLINE bool passes_untimed(const struct call *call, struct site_line *line,
                                  enum bytes_meaning meaning)
{
    return (meaning != NO_BYTES_TESTED || untimed_test_fits(call)) &&
           !UNLIKELY(--line->sampling.left < 0);
}

ALWAYS_INLINE void note_count(const struct call *call, struct site_line *line,
                              enum bytes_meaning meaning)
{
    if (!IS_SIZED_BEFOREHAND(meaning))
        return;
    line->count = (uint64_t)call->count;
    line->bytes = line->count * line->element_size;
}

ALWAYS_INLINE void note_arrival(struct call *call, struct site_line *line)
{
    if (call->status) {
        call_add_bytes(call, status_bytes(call->status));
        atomic_store_explicit(&activity_of_caller(call->is_concurrent)->peer,
                              call->status->MPI_SOURCE, memory_order_release);
    }
    line_note_size(line, call->bytes);
}

ALWAYS_INLINE void note_request(struct call *call, const struct site_line *line, enum family family,
                                enum bytes_meaning meaning)
{
    call->site = line->word;
    if (call->posts)
        request_note_posted(call, family, meaning);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists or statements */
#define BEGIN(name, is_concurrent, before)                                                         \
    struct call call = call_in_mode(FUNCTION_##name, is_concurrent, TIMED_BY_CYCLES);              \
    before

/* `line` is an expression, which is cheaper to load again than to keep across the call. */
#define COUNT_TIMED(line, symbol, family, meaning, arguments, after)                               \
    bool is_pmpi = OR_ATTENTION(symbol, 0) == 0;                                                   \
    unsigned word = call.is_concurrent ? line->word : 0;                                           \
    if (!call.is_concurrent && IS_POLL(meaning))                                                   \
        line_pass_polls(line);                                                                     \
    uint64_t began = line_begin(&call, line);                                                      \
    int outcome = WORK_UNLESS(is_pmpi, symbol) arguments;                                          \
    if (UNLIKELY(!guard_open_if_succeeded(outcome)))                                               \
        return line_fail(outcome, call.is_concurrent, word, began);                                \
    uint64_t elapsed = line_end(&call, began);                                                     \
    struct site_line *own = line;                                                                  \
    if ((meaning) == BYTES_RECEIVED) {                                                             \
        note_arrival(&call, own);                                                                  \
    } else if (HAS_BYTES(meaning) && !IS_SIZED_BEFOREHAND(meaning)) {                              \
        FINISH(after)                                                                              \
        line_note_size(own, call.bytes = copy.bytes);                                              \
    }                                                                                              \
    if ((meaning) == NO_BYTES_AWAITED)                                                             \
        line_note_size(own, completed_bytes);                                                      \
    elapsed = line_count_time(&call, own, meaning, elapsed);                                       \
    line_count_bytes(&call, own, meaning);                                                         \
    note_request(&call, own, family, meaning);                                                     \
    if (!call.is_concurrent && MAY_GO_UNTIMED(meaning))                                            \
        line_note_sample(own, IS_POLL(meaning), elapsed);                                          \
    note_choice(choice_of_##symbol, &call, is_pmpi);                                               \
    note_sync_point(choice_of_##symbol, &call);                                                    \
    return MPI_SUCCESS;

#define COUNT_UNTIMED(symbol, name, family, meaning, arguments)                                    \
    struct untimed_test test;                                                                      \
    guard = GUARD_IN_CALL;                                                                         \
    line_count_call(&call, line);                                                                  \
    if (IS_POLL(meaning))                                                                          \
        untimed_test_prepare(&call, &test);                                                        \
    int outcome = REAL(symbol) arguments;                                                          \
    if (UNLIKELY(!guard_open_if_succeeded(outcome)) ||                                             \
        (IS_POLL(meaning) && UNLIKELY(*test.found != 0)))                                          \
        return IS_POLL(meaning)                                                                    \
                   ? line_end_untimed_test(latest_lines[FUNCTION_##name],                          \
                                           untimed_test_complete(&call, &test), outcome)           \
                   : guard_open(outcome);                                                          \
    if (!IS_POLL(meaning)) {                                                                       \
        line_count_bytes(&call, latest_lines[FUNCTION_##name], meaning);                           \
        note_request(&call, latest_lines[FUNCTION_##name], family, meaning);                       \
    }                                                                                              \
    return MPI_SUCCESS;

/* Each wrapper hands on what it is not made for, by a tail call that keeps the return address.
 * `expected` tries the line that came next last time, or for a poll the same again. `searching`
 * hashes, and looks past a binding. */
#define COUNTED(symbol, name, family, meaning, parameters, arguments, before, after)               \
    __attribute__((noinline)) static int timed_##symbol parameters                                 \
    {                                                                                              \
        BEGIN(name, false, before);                                                                \
        COUNT_TIMED(latest_lines[FUNCTION_##name], symbol, family, meaning, arguments, after)      \
    }                                                                                              \
    __attribute__((noinline)) static int untimed_##symbol parameters                               \
    {                                                                                              \
        BEGIN(name, false, before);                                                                \
        const struct site_line *line = latest_lines[FUNCTION_##name];                              \
        COUNT_UNTIMED(symbol, name, family, meaning, arguments)                                    \
    }                                                                                              \
    __attribute__((noinline)) static int searching_##symbol parameters                             \
    {                                                                                              \
        BEGIN(name, false, before);                                                                \
        struct site_line *line =                                                                   \
            guard == GUARD_OPEN && !call.needs_general                                             \
                ? site_cache_find(&serial_site_cache, query_of(&call, meaning),                    \
                                  __builtin_return_address(0), __builtin_dwarf_cfa())              \
                : NULL;                                                                            \
        if (UNLIKELY(!line))                                                                       \
            return GENERAL(symbol) arguments;                                                      \
        note_count(&call, line, meaning);                                                          \
        latest_lines[FUNCTION_##name]->next = line;                                                \
        latest_lines[FUNCTION_##name] = line;                                                      \
        if (MAY_GO_UNTIMED(meaning) && traffic_is_sampled() &&                                     \
            passes_untimed(&call, line, meaning))                                                  \
            return untimed_##symbol arguments;                                                     \
        return TIMED(symbol) arguments;                                                            \
    }                                                                                              \
    static int expected_##symbol parameters                                                        \
    {                                                                                              \
        BEGIN(name, false, before);                                                                \
        struct site_line *line = latest_lines[FUNCTION_##name];                                    \
        line = IS_POLL(meaning) ? line : line->next;                                               \
        if (!site_line_repeats(line, query_of(&call, meaning), __builtin_return_address(0)) ||     \
            UNLIKELY(guard != GUARD_OPEN) || UNLIKELY(call.needs_general))                         \
            return searching_##symbol arguments;                                                   \
        if (!IS_POLL(meaning))                                                                     \
            latest_lines[FUNCTION_##name] = line;                                                  \
        if (!MAY_GO_UNTIMED(meaning) || !passes_untimed(&call, line, meaning))                     \
            return TIMED(symbol) arguments;                                                        \
        COUNT_UNTIMED(symbol, name, family, meaning, arguments)                                    \
    }                                                                                              \
    static int concurrent_##symbol parameters                                                      \
    {                                                                                              \
        struct site_cache *cache = site_cache_if_fresh(true);                                      \
        if (UNLIKELY(guard != GUARD_OPEN || !cache || (meaning) == BYTES_SHARED_LIST))             \
            return GENERAL(symbol) arguments;                                                      \
        BEGIN(name, true, before);                                                                 \
        struct site_line *line = site_cache_find(                                                  \
            cache, query_of(&call, meaning), __builtin_return_address(0), __builtin_dwarf_cfa());  \
        if (UNLIKELY(!line || call.needs_general))                                                 \
            return GENERAL(symbol) arguments;                                                      \
        note_count(&call, line, meaning);                                                          \
        COUNT_TIMED(line, symbol, family, meaning, arguments, after)                               \
    }

#define TIMED(symbol)                                                                              \
    __builtin_choose_expr(SYMBOL_##symbol == SYMBOL_Wait, wait_for_one, timed_##symbol)
/* NOLINTEND(bugprone-macro-parentheses) */

static int wait_for_one(MPI_Request *handle, MPI_Status *status);

#include "modules/calls/functions.def"
#undef COUNTED

/* The same as timed_Wait, for a plain send or receive. */
ALWAYS_INLINE int wait_for_message(MPI_Request *handle, MPI_Status *status, struct request *request,
                                   bool is_receive)
{
    const struct call call = call_in_mode(FUNCTION_Wait, false, TIMED_BY_CYCLES);
    const struct posting *posting = &request->posting;
    const struct site_line *begun = latest_lines[FUNCTION_Wait];
    guard = GUARD_IN_CALL;
    line_count_call(&call, begun);
    pvarium_store(&request->state, 0);
    activity_show_tag(SERIAL_ACTIVITY, posting->tag);
    activity_begin(SERIAL_ACTIVITY, (uint64_t)posting->site << ACTIVITY_REQUEST_SHIFT | begun->word,
                   posting->comm, posting->peer, cycles_now());
    MPI_Status own;
    status = is_receive && status == MPI_STATUS_IGNORE ? &own : status;
    int outcome = REAL(Wait)(handle, status);
    if (UNLIKELY(!guard_open_if_succeeded(outcome)))
        return line_fail(outcome, false, 0, 0);
    uint64_t elapsed = line_end(&call, 0),
             bytes = is_receive ? status_bytes(status) : posting->bytes;
    struct site_line *line = latest_lines[FUNCTION_Wait];
    if (is_receive) {
        atomic_store_explicit(&SERIAL_ACTIVITY->peer, status->MPI_SOURCE, memory_order_release);
        line_count_arrival(request, bytes);
    }
    line_note_size(line, bytes);
    line_count_time(&call, line, NO_BYTES_AWAITED, elapsed);
    count_add(false, &line->sized_usage->sized_calls, 1);
    return MPI_SUCCESS;
}

__attribute__((noinline)) static int wait_for_send(MPI_Request *handle, MPI_Status *status,
                                                   struct request *request)
{
    return wait_for_message(handle, status, request, false);
}

__attribute__((noinline)) static int wait_for_one(MPI_Request *handle, MPI_Status *status)
{
    if (UNLIKELY(!handle))
        return timed_Wait(handle, status);
    struct request *request = request_guess(*handle);
    if (UNLIKELY(request->handle != *handle))
        return timed_Wait(handle, status);
    unsigned state = pvarium_load(&request->state);
    if (state == REQUEST_RECEIVING)
        return wait_for_message(handle, status, request, true);
    return state == REQUEST_SENDING ? wait_for_send(handle, status, request)
                                    : timed_Wait(handle, status);
}

static const struct {
    any_function *expected, *searching, *concurrent;
} wrappers[SYMBOL_COUNT] = {
#define COUNTED(symbol, name, family, bytes, ...)                                                  \
    [SYMBOL_##symbol] = {                                                                          \
        WRAPPER_IF(IS_HOT(family, bytes) || HAS_CHOICE(symbol), symbol, expected_##symbol),        \
        WRAPPER_IF(IS_HOT(family, bytes) || HAS_CHOICE(symbol), symbol, searching_##symbol),       \
        WRAPPER_IF(IS_HOT_AMONG_THREADS(family, bytes), symbol, concurrent_##symbol)},
#include "modules/calls/functions.def"
};

any_function *cached_wrapper(enum symbol symbol)
{
    if (!traffic_is_serial())
        return wrappers[symbol].concurrent;
    /* The first would let the calls pass that are planned to. */
    return traffic_is_sampled() ? wrappers[symbol].expected : wrappers[symbol].searching;
}
