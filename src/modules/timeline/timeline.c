#include "modules/timeline/timeline.h"

#include "common/clock.h"
#include "record/heap.h"

#include <pthread.h>

struct timeline_due timeline_due;
IN_RECORD struct timeline_edges timeline_edges;

static struct {
    pthread_mutex_t lock;
    uint64_t latest; /* the number of an edge */
    const uint64_t *_Atomic in_mpi;
    _Atomic uint64_t in_mpi_at_origin;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct timeline_present find_present(uint64_t now, struct seen_call *call)
{
    const uint64_t *in_mpi = state.in_mpi;
    return (struct timeline_present){
        .origin = record_head.began,
        .elapsed = record_elapsed(&record_head, now),
        .nanoseconds = in_mpi ? pvarium_load(in_mpi) - state.in_mpi_at_origin : 0,
        .bytes = timeline_sum_bytes(heap_items()),
        .overlap = record_head.overlap,
        .serial = activity_see(&record_head, 0, cycles_scale(), call) ? call : NULL};
}

static void begin_at_origin(const uint64_t *in_mpi)
{
    for (int i = 0; i < TIMELINE_SLOTS; i++)
        pvarium_store(&timeline_edges.slots[i].number, 0);
    state.latest = 0;
    state.in_mpi_at_origin = pvarium_load(in_mpi);
    state.in_mpi = in_mpi;
    pvarium_store(&timeline_edges.origin, record_head.began);
}

static void store_edge(struct timeline_edge edge)
{
    struct timeline_edge *slot = &timeline_edges.slots[edge.number % TIMELINE_SLOTS];
    pvarium_store(&slot->nanoseconds, edge.nanoseconds);
    pvarium_store(&slot->bytes, edge.bytes);
    __atomic_store_n(&slot->number, edge.number, __ATOMIC_RELEASE);
    state.latest = edge.number;
}

static void pass_edges(const uint64_t *in_mpi)
{
    if (timeline_edges.origin != record_head.began)
        begin_at_origin(in_mpi);
    struct seen_call call;
    uint64_t cycles = cycles_now(), now = clock_nanoseconds();
    const struct timeline_present present = find_present(now, &call);
    uint64_t step = UINT64_C(1) << timeline_level_for(present.elapsed),
             next = (state.latest / step + 1) * step;
    for (; next * FINEST_STEP_NANOSECONDS <= present.elapsed; next += step)
        store_edge(timeline_edge_at(&present, next));
    uint64_t ahead = next * FINEST_STEP_NANOSECONDS - present.elapsed, period = cycles_period;
    pvarium_store(&timeline_due.nanoseconds, now + ahead);
    pvarium_store(&timeline_due.cycles,
                  period > 0 ? cycles + (uint64_t)((double)ahead * 0x1p32 / (double)period) : 0);
}

void timeline_pass_edges(const uint64_t *in_mpi)
{
    if (record_head.began == 0)
        return;
    pthread_mutex_lock(&state.lock);
    pass_edges(in_mpi);
    pthread_mutex_unlock(&state.lock);
}

void timeline_restart(void)
{
    pvarium_store(&timeline_due.cycles, 0);
    pvarium_store(&timeline_due.nanoseconds, 0);
}

void timeline_read(struct timeline_bins *bins)
{
    struct seen_call call;
    timeline_fill_bins(&timeline_edges, find_present(clock_nanoseconds(), &call), bins);
}
