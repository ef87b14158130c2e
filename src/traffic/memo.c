#include "traffic/memo.h"

#include "traffic/mode.h"
#include "util/array.h"
#include "util/compiler.h"

#include <pthread.h>

struct memo serial_memo;
SIGNAL_SAFE_THREAD_LOCAL struct memo *thread_memo;
_Atomic uint64_t memo_epoch;

static struct {
    pthread_key_t key;
    bool has_key;
} thread_ends;

static void free_thread_memo(void *memo)
{
    thread_memo = NULL;
    free(memo);
}

static void watch_thread_ends(void)
{
    thread_ends.has_key = pthread_key_create(&thread_ends.key, free_thread_memo) == 0;
}

static struct memo *create_thread_memo(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_thread_ends);
    struct memo *memo = thread_ends.has_key ? malloc(sizeof *memo) : NULL;
    if (memo && pthread_setspecific(thread_ends.key, memo) == 0)
        return memo;
    free(memo);
    return NULL;
}

struct memo *memo_of_thread(void)
{
    if (memo_of_thread_if_fresh())
        return thread_memo;
    if (!thread_memo)
        thread_memo = create_thread_memo();
    if (thread_memo)
        *thread_memo = (struct memo){.epoch = memo_epoch};
    return thread_memo;
}

void memo_forget_datatype(MPI_Datatype datatype)
{
    if (traffic_is_serial())
        *memo_datatype(&serial_memo, datatype) = serial_memo.latest_datatype =
            (struct memo_datatype){0};
    else
        memo_epoch++;
}

void memo_forget_comm(MPI_Comm comm)
{
    if (!traffic_is_serial()) {
        memo_epoch++;
        return;
    }
    serial_memo.mapped_comm = serial_memo.collective_comm = (MPI_Comm){0};
    serial_memo.collective_state = NULL;
    for (int i = 0; i < ARRAY_LENGTH(serial_memo.destinations); i++)
        if (serial_memo.destinations[i].comm == comm)
            serial_memo.destinations[i] = (struct memo_destination){0};
}
