#include "modules/waits/polling.h"

#include "common/clock.h"
#include "modules/waits/waits.h"
#include "record/heap.h"

#include <sys/param.h>

enum {
    /* In nanoseconds. An interrupt takes less than the first. */
    LEAST_WORK = 200000,
    LONGEST_SLEEP = 1100000000,
    /* To ask for the CPU time takes a system call, which short pieces of work would feel. */
    WORK_GAPS_IN_A_ROW = 3,
    GAPS_TO_PASS = 256,
    LEAST_POLLING_PER_WORK = 5
};

IN_RECORD struct stopwatch polling_total;

static uint64_t thread_nanoseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000U + (uint64_t)used.tv_nsec;
}

static void add(const struct activity *activity, uint64_t span, uint64_t in_mpi)
{
    uint32_t site = activity_site(activity->call);
    in_mpi = MIN(in_mpi, span);
    pvarium_add(&polling_total.nanoseconds, span - in_mpi);
    if (site) {
        struct usage_item *item = heap_at(site);
        pvarium_add(&item->usage.between_polls, span - in_mpi);
        pvarium_add(&item->usage.in_polls, in_mpi);
    }
    waits_add(activity, span);
}

/* So that it is still there between two tests. */
static void keep_on_show(struct activity *activity)
{
    struct polling *polling = &activity->polling;
    pvarium_store(&polling->call, activity->call);
    pvarium_store(&polling->comm, activity->comm.wide);
    pvarium_store(&polling->peer, activity->peer);
    pvarium_store(&polling->tag, activity->tag);
}

void polling_count(struct activity *activity, const uint64_t *in_mpi)
{
    struct polling *polling = &activity->polling;
    polling->next_count = activity->began + POLLING_COUNT_PERIOD;
    if (polling->gaps_to_pass > 0 && polling->gap > POLLING_SHORT_GAP && polling->gaps_to_pass--)
        return;
    uint64_t now = clock_nanoseconds(), cpu = thread_nanoseconds(), span = now - polling->counted;
    uint64_t gap = polling->gap <= POLLING_SHORT_GAP    ? 0
                   : activity->call & ACTIVITY_BY_CLOCK ? polling->gap
                                                        : cycles_to_nanoseconds(polling->gap);
    bool is_new = polling->since == 0,
         is_work = !is_new && gap > 0 && 2 * (span - MIN(cpu - polling->cpu, span)) < gap;
    polling->work_gaps = is_work && 2 * gap > span ? polling->work_gaps + 1 : 0;
    bool has_ended = (is_work && gap >= LEAST_WORK) || gap > LONGEST_SLEEP;
    if (!is_new && !has_ended)
        add(activity, span - (is_work ? MIN(gap, span) : 0),
            pvarium_load(in_mpi) - polling->in_mpi);
    /* An interrupt looks like work, so a little of that does not end a long loop. */
    polling->worked += is_work ? gap : 0;
    bool works = polling->worked * LEAST_POLLING_PER_WORK > now - polling->since;
    if (works && polling->work_gaps >= WORK_GAPS_IN_A_ROW) {
        polling->gaps_to_pass = (int)MIN(LEAST_WORK / MAX(gap, 1), GAPS_TO_PASS);
        pvarium_store(&polling->since, 0);
    } else if (is_new || (has_ended && works) || gap > LONGEST_SLEEP) {
        polling->worked = 0;
        pvarium_store(&polling->since, now);
    }
    keep_on_show(activity);
    pvarium_store(&polling->counted, now);
    polling->cpu = cpu;
    polling->in_mpi = pvarium_load(in_mpi);
}
