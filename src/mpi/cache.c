#include "mpi/cache.h"

#include "common/array.h"
#include "common/compiler.h"
#include "mpi/mode.h"

#include <pthread.h>

struct cache serial_cache;
SIGNAL_SAFE_THREAD_LOCAL struct cache *thread_cache;
_Atomic uint64_t cache_epoch;

static struct {
    pthread_key_t key;
    bool has_key;
} thread_ends;

static void free_thread_cache(void *cache)
{
    thread_cache = NULL;
    free(cache);
}

static void watch_thread_ends(void)
{
    thread_ends.has_key = pthread_key_create(&thread_ends.key, free_thread_cache) == 0;
}

static struct cache *create_thread_cache(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_thread_ends);
    struct cache *cache = thread_ends.has_key ? malloc(sizeof *cache) : NULL;
    if (cache && pthread_setspecific(thread_ends.key, cache) == 0)
        return cache;
    free(cache);
    return NULL;
}

struct cache *cache_of_thread(void)
{
    if (cache_of_thread_if_fresh())
        return thread_cache;
    if (!thread_cache)
        thread_cache = create_thread_cache();
    if (thread_cache)
        *thread_cache = (struct cache){.epoch = cache_epoch};
    return thread_cache;
}

void cache_forget_datatype(MPI_Datatype datatype)
{
    if (traffic_is_serial())
        *cache_datatype(&serial_cache, datatype) = serial_cache.latest_datatype =
            (struct cache_datatype){0};
    else
        cache_epoch++;
}

void cache_forget_comm(MPI_Comm comm)
{
    if (!traffic_is_serial()) {
        cache_epoch++;
        return;
    }
    serial_cache.mapped_comm = serial_cache.collective_comm = (MPI_Comm){0};
    serial_cache.collective_state = NULL;
    for (int i = 0; i < ARRAY_LENGTH(serial_cache.destinations); i++)
        if (serial_cache.destinations[i].comm == comm)
            serial_cache.destinations[i] = (struct cache_destination){0};
}
