/* The short way from a call's return address and arguments to all that it is counted in. Serial
 * calls share one cache, and concurrent threads each have their own. */
#ifndef PVARIUM_MODULES_SITES_CACHE_H
#define PVARIUM_MODULES_SITES_CACHE_H

#include "common/count.h"
#include "modules/sites/sampling.h"
#include "modules/thread_region.h"
#include "mpi/cache.h"
#include "record/items.h"
#include "record/record.h"

enum {
    SITE_LINE_BITS = 9,
    /* A function's number is added to the hash, so that it need not be compared. */
    SITE_LINES = (1 << SITE_LINE_BITS) + ACTIVITY_BY_CLOCK,
    SKIP_BITS = 8,
    SKIP_SIZE_BITS = 16
};

/* What is not known before a call, or does not matter to its function, is a constant 0. */
struct site_query {
    int function;
    MPI_Comm comm;
    MPI_Datatype datatype;
    int peer;
    uint64_t count;
};

struct site_line {
    _Alignas(64) uint64_t key;
    struct site_line *next; /* that the same function took after it last time */
    MPI_Comm comm;
    MPI_Datatype datatype;
    int peer;
    unsigned word;         /* for an activity */
    uint64_t count, bytes; /* of the latest call */
    struct usage *usage, *sized_usage;

    /* For a message. */
    struct peer *destination, *all_destinations;
    uint64_t *messages_of_size;

    uint64_t least_count, count_range; /* those of one size class */
    uint64_t element_size;
    unsigned size_class;
    bool is_listed;
    struct sampling sampling;
};

/* It fits no call. */
extern HIDDEN struct site_line site_line_of_none;

struct site_cache {
    struct site_line lines[SITE_LINES];
    uint64_t epoch;
    int used_count;
    uint16_t used[SITE_LINES];
};

/* Written by cache.c alone, but for the figures of a line. */
extern HIDDEN struct site_cache serial_site_cache;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct site_cache *thread_site_cache;

/* A return address in a binding, above the size of its frame. */
extern HIDDEN uint64_t site_skips[1 << SKIP_BITS];

/* NULL if the thread's own is missing or stale. */
ALWAYS_INLINE struct site_cache *site_cache_if_fresh(bool is_concurrent)
{
    if (!is_concurrent)
        return &serial_site_cache;
    struct site_cache *cache = thread_site_cache;
    return cache && cache->epoch == atomic_load_explicit(&cache_epoch, memory_order_relaxed) ? cache
                                                                                             : NULL;
}

/* One address may call several functions, and a `next` may lead to a line that has changed hands.
 */
ALWAYS_INLINE uint64_t site_key(const void *caller, int function)
{
    return (uintptr_t)caller + thread_region.key + (uint64_t)function * 0x400001;
}

ALWAYS_INLINE struct site_line *site_line_of(struct site_cache *cache, struct site_query query,
                                             uint64_t key)
{
    uint32_t mixed = size_class_of(query.count) + (uint32_t)key;
    OPAQUE(mixed);
    mixed += 8 * (uint32_t)query.peer;
    OPAQUE(mixed);
    uint32_t place = hash_line(mixed + (uint32_t)HANDLE_KEY(query.comm), SITE_LINE_BITS);
    struct site_line *lines = cache->lines + query.function;
    OPAQUE(lines);
    lines += place;
    if (!lines)
        __builtin_unreachable();
    return lines;
}

#define SITE_DIFFERS(line, query, member)                                                          \
    (!__builtin_constant_p((query).member) && UNLIKELY((line)->member != (query).member))

/* NULL if it is not there. `stack` is the caller's stack pointer, or NULL to look past no
 * binding. */
ALWAYS_INLINE struct site_line *site_cache_find(struct site_cache *cache, struct site_query query,
                                                const void *caller, const char *stack)
{
    uint64_t key = site_key(caller, query.function);
    struct site_line *line = site_line_of(cache, query, key);
    while (UNLIKELY(word_differs(key, &line->key))) {
        uint64_t skip =
            stack ? pvarium_load(&site_skips[hash_line((uintptr_t)caller, SKIP_BITS)]) : 0;
        if (!stack || skip >> SKIP_SIZE_BITS != (uintptr_t)caller)
            return NULL;
        stack += (uint16_t)skip;
        caller = ((const void *const *)stack)[-1];
        key = site_key(caller, query.function);
        line = site_line_of(cache, query, key);
    }
    if (SITE_DIFFERS(line, query, comm) || SITE_DIFFERS(line, query, datatype) ||
        SITE_DIFFERS(line, query, peer) ||
        (!__builtin_constant_p(query.count) &&
         UNLIKELY(query.count - line->least_count > line->count_range)))
        return NULL;
    return line;
}

/* Whether the line's latest call was just like this one. */
ALWAYS_INLINE bool site_line_repeats(const struct site_line *line, struct site_query query,
                                     const void *caller)
{
    return !UNLIKELY(word_differs(site_key(caller, query.function), &line->key)) &&
           !SITE_DIFFERS(line, query, comm) && !SITE_DIFFERS(line, query, datatype) &&
           !SITE_DIFFERS(line, query, peer) && !SITE_DIFFERS(line, query, count);
}

/* The cache of this thread's calls, which it makes or empties if need be. NULL when out of memory.
 */
struct site_cache *site_cache_of_caller(bool is_concurrent);

/* `line` has what follows the query. */
void site_cache_put(struct site_cache *cache, struct site_query query, const void *caller,
                    const struct site_line *line);

/* For a binding whose frame always has that size. */
void site_cache_skip(const void *address, size_t frame_size);

/* Either may be 0. */
void site_cache_forget(MPI_Comm comm, MPI_Datatype datatype);

/* From any thread, once addresses may have another meaning. */
void site_cache_clear(void);

#endif
