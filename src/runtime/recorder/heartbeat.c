#include "runtime/recorder/heartbeat.h"

#include "common/clock.h"
#include "common/thread.h"
#include "modules/calls/activity.h"
#include "modules/calls/counters.h"
#include "modules/calls/overhead.h"
#include "modules/collectives/variables.h"
#include "modules/peers/peers.h"
#include "record/activity.h"

#include <sys/param.h>

enum {
    SHORTEST_INTERVAL_NANOSECONDS = 900000000
};

struct totals {
    uint64_t time;
    double in_mpi, messages, bytes, collectives;
};

static struct totals read_totals(void)
{
    struct totals now = {
        .in_mpi = clock_to_seconds(pvarium_load(&call_counters.total_time.nanoseconds)),
        .messages = (double)pvarium_load(&peer_sums.total.flows[FLOW_SENT].messages),
        .bytes = (double)pvarium_load(&peer_sums.total.flows[FLOW_SENT].bytes)};
    for (int collective = 0; collective < COLLECTIVES; collective++)
        for (int algorithm = 0; algorithm < ALGORITHMS; algorithm++)
            now.collectives += (double)pvarium_load(&coll_counts.chosen[collective][algorithm]);
    /* A timer grows only when its call ends. */
    double under_way;
    activity_read_time(NULL, &under_way);
    now.in_mpi += under_way;
    now.time = clock_nanoseconds();
    return now;
}

static void set_rates(struct totals base, struct totals now)
{
    double interval = clock_to_seconds(now.time - base.time);
    struct rates *rates = &record_head.rates;
    pvarium_store(&rates->mpi_share, MAX(0, MIN(1, (now.in_mpi - base.in_mpi) / interval)));
    pvarium_store(&rates->messages, (now.messages - base.messages) / interval);
    pvarium_store(&rates->bytes, (now.bytes - base.bytes) / interval);
    pvarium_store(&rates->collectives, (now.collectives - base.collectives) / interval);
}

void heartbeat_renew(void)
{
    static struct totals base;
    static double last_in_mpi;
    cycles_calibrate(clock_nanoseconds());
    struct cycle_scale scale = cycles_scale();
    __atomic_store_n(&record_head.scale.offset, scale.offset, __ATOMIC_RELEASE);
    __atomic_store_n(&record_head.scale.period, scale.period, __ATOMIC_RELEASE);
    activity_translate_peers();
    if (thread_is_own())
        overhead_note_thread();

    struct totals now = read_totals();
    if (now.in_mpi != last_in_mpi)
        record_head.last_in_mpi = now.time;
    last_in_mpi = now.in_mpi;
    if (now.time - base.time >= SHORTEST_INTERVAL_NANOSECONDS) {
        if (base.time > 0)
            set_rates(base, now);
        base = now;
    }
    record_head.heartbeat = now.time;
    record_head.wall_time = clock_wall_seconds();
}
