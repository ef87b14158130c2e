#include "modules/sites/cache.h"

#include "common/array.h"
#include "mpi/mode.h"

#include <pthread.h>
#include <sys/mman.h>

struct site_cache serial_site_cache;
struct site_line site_line_of_none = {.next = &site_line_of_none};
SIGNAL_SAFE_THREAD_LOCAL struct site_cache *thread_site_cache;
uint64_t site_skips[1 << SKIP_BITS];

static struct {
    pthread_key_t key;
    bool has_key;
} thread_ends;

static void free_thread_cache(void *cache)
{
    thread_site_cache = NULL;
    munmap(cache, sizeof(struct site_cache));
}

static void watch_thread_ends(void)
{
    thread_ends.has_key = pthread_key_create(&thread_ends.key, free_thread_cache) == 0;
}

/* Mapped, so that only the lines in use take memory. */
static void create_thread_cache(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_thread_ends);
    void *cache = thread_ends.has_key
                      ? mmap(NULL, sizeof(struct site_cache), PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    if (cache == MAP_FAILED)
        return;
    thread_site_cache = cache;
    if (pthread_setspecific(thread_ends.key, cache) != 0)
        free_thread_cache(cache);
}

static void forget_lines(struct site_cache *cache, bool is_all, MPI_Comm comm,
                         MPI_Datatype datatype)
{
    for (int i = cache->used_count; i-- > 0;) {
        struct site_line *line = &cache->lines[cache->used[i]];
        if (is_all || (comm && line->comm == comm) || (datatype && line->datatype == datatype)) {
            pvarium_store(&line->key, 0);
            line->is_listed = false;
            cache->used[i] = cache->used[--cache->used_count];
        }
    }
}

struct site_cache *site_cache_of_caller(bool is_concurrent)
{
    if (!is_concurrent)
        return &serial_site_cache;
    if (!thread_site_cache)
        create_thread_cache();
    if (thread_site_cache && !site_cache_if_fresh(true)) {
        thread_site_cache->epoch = cache_epoch;
        forget_lines(thread_site_cache, true, (MPI_Comm){0}, (MPI_Datatype){0});
    }
    return thread_site_cache;
}

void site_cache_put(struct site_cache *cache, struct site_query query, const void *caller,
                    const struct site_line *line)
{
    uint64_t key = site_key(caller, query.function);
    struct site_line *place = site_line_of(cache, query, key);
    if (!place->is_listed)
        cache->used[cache->used_count++] = (uint16_t)(place - cache->lines);
    *place = *line;
    place->next = &site_line_of_none;
    place->comm = query.comm;
    place->datatype = query.datatype;
    place->peer = query.peer;
    place->is_listed = true;
    place->key = key;
}

void site_cache_skip(const void *address, size_t frame_size)
{
    if (frame_size < 1 << SKIP_SIZE_BITS)
        pvarium_store(&site_skips[hash_line((uintptr_t)address, SKIP_BITS)],
                      (uintptr_t)address << SKIP_SIZE_BITS | frame_size);
}

void site_cache_forget(MPI_Comm comm, MPI_Datatype datatype)
{
    if (traffic_is_serial())
        forget_lines(&serial_site_cache, false, comm, datatype);
    else
        cache_epoch++;
}

void site_cache_clear(void)
{
    cache_epoch++;
    ARRAY_FOR_EACH(line, serial_site_cache.lines, SITE_LINES)
        if (pvarium_load(&line->key) != 0)
            pvarium_store(&line->key, 0);
    ARRAY_FOR_EACH(skip, site_skips, ARRAY_LENGTH(site_skips))
        pvarium_store(skip, 0);
}
