/* An instrumented library. It needs neither MPI nor libpvarium to build or to run. */
#include "pool.h"

#include <pvarium.h>
#include <stdlib.h>
#include <string.h>

enum fill {
    FILL_NOTHING,
    FILL_ZEROS
};

struct refusal {
    uint64_t wanted, in_use;
};

static uint64_t taken, taken_by_size[3];
static struct pvarium_level in_use;
static struct pvarium_timer filling;
static struct pvarium_event refused;
static int64_t limit = 1 << 20;
static int fill = FILL_ZEROS;

static int read_share(const struct pvarium_query *query, double *share)
{
    (void)query;
    double exact = (double)pvarium_load(&in_use.value) / (double)pvarium_load(&limit);
    *share = exact < 1 ? exact : 1;
    return PVARIUM_OK;
}

static int check_limit(const struct pvarium_change *change)
{
    return (uint64_t)change->integer >= pvarium_load(&in_use.value) ? PVARIUM_OK : PVARIUM_NOT_NOW;
}

static const struct pvarium_item fill_names[] = {{"nothing", FILL_NOTHING}, {"zeros", FILL_ZEROS}};
static const struct pvarium_enum fills = PVARIUM_ENUM("pool_fill", fill_names);

static const struct pvarium_field refusal_fields[] = {PVARIUM_FIELD(struct refusal, wanted),
                                                      PVARIUM_FIELD(struct refusal, in_use)};

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pool", NULL, "The example buffer pool."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "pool_taken", &taken, "buffers", "Buffers handed out."),
    PVARIUM_PVAR_ARRAY(PVARIUM_COUNTER, "pool_taken_by_size", taken_by_size, 3, "buffers",
                       "Buffers below 1 KiB, below 64 KiB, and larger."),
    PVARIUM_PVAR(PVARIUM_LEVEL, "pool_in_use", &in_use, "bytes", "Memory handed out."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "pool_peak", &in_use, "bytes", "Most memory handed out."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_PERCENTAGE, "pool_share", read_share, NULL, NULL, NULL,
                          "Share of POOL_LIMIT that is handed out."),
    PVARIUM_PVAR(PVARIUM_TIMER, "pool_fill_time", &filling, "seconds", "Time spent on POOL_FILL."),
    PVARIUM_EVENT("pool_refused", &refused, refusal_fields, "A request went past POOL_LIMIT."),

    PVARIUM_CATEGORY("pool_settings", "pool", "How the pool behaves."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, "POOL_LIMIT", &limit, 1, INT64_C(1) << 40, check_limit,
                     "Most bytes to hand out. It cannot go below what is in use."),
    PVARIUM_CVAR_ENUM(PVARIUM_SCOPE_LOCAL, "POOL_FILL", &fill, &fills, NULL,
                      "What a new buffer is filled with."),
};

static const struct pvarium_table table = PVARIUM_TABLE("pool", rows);

__attribute__((constructor)) static void publish(void)
{
    pvarium_publish(&table, NULL, 0);
}

__attribute__((destructor)) static void withdraw(void)
{
    pvarium_withdraw(&table);
}

/* Threads that ask at the same moment may together pass the limit. */
void *pool_take(size_t bytes)
{
    uint64_t used = pvarium_load(&in_use.value), most = (uint64_t)pvarium_load(&limit);
    if (bytes > most || used > most - bytes) {
        pvarium_raise(&refused, &(struct refusal){bytes, used}, PVARIUM_REQUIRE_THREAD_SAFE);
        return NULL;
    }
    void *buffer = malloc(bytes);
    if (!buffer)
        return NULL;
    pvarium_add(&taken, 1);
    pvarium_add(&taken_by_size[(bytes >= 1024) + (bytes >= 65536)], 1);
    pvarium_level_add(&in_use, (int64_t)bytes);

    uint64_t began = pvarium_timer_begin(&filling);
    if (pvarium_load(&fill) == FILL_ZEROS)
        memset(buffer, 0, bytes);
    pvarium_timer_end(&filling, began);
    return buffer;
}

void pool_give_back(void *buffer, size_t bytes)
{
    if (buffer)
        pvarium_level_add(&in_use, -(int64_t)bytes);
    free(buffer);
}
