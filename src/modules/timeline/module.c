/* A rank's time in MPI and its bytes over the run. */
#include "modules/module.h"
#include "common/clock.h"
#include "modules/item_pvars.h"
#include "modules/timeline/timeline.h"
#include "mpit/registry/labels.h"
#include "record/pages.h"

static int read_step(const struct pvarium_query *query, uint64_t *nanoseconds)
{
    (void)query;
    *nanoseconds = (uint64_t)FINEST_STEP_NANOSECONDS
                   << timeline_level_for(record_elapsed(&record_head, clock_nanoseconds()));
    return PVARIUM_OK;
}

static int read_bins(const struct pvarium_query *query, uint64_t *values)
{
    bool is_time = ((const struct item_pvar *)query->context)->figure == USAGE_TIME;
    struct timeline_bins bins = {0};
    timeline_read(&bins);
    for (int i = 0; i < TIMELINE_BINS; i++)
        values[i] = is_time ? bins.bins[i].nanoseconds : bins.bins[i].bytes;
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_timeline", "pvarium", "The run from MPI_Init on, in 128 bins."),
    ITEM_PVAR(PVARIUM_GENERIC, "timeline_step", read_step, "nanoseconds",
              "The width of a bin. It doubles whenever the run outgrows the bins.", .length = 1),
    ITEM_PVAR(PVARIUM_GENERIC, "timeline_time", read_bins, "nanoseconds",
              "The time in MPI in each bin.", .length = TIMELINE_BINS, .figure = USAGE_TIME),
    ITEM_PVAR(PVARIUM_GENERIC, "timeline_bytes", read_bins, "bytes",
              "The bytes of the calls that returned in each bin, without those of receives.",
              .length = TIMELINE_BINS, .figure = USAGE_BYTES),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

static void start(struct job *job)
{
    (void)job;
    timeline_restart();
}

static void sample(struct buffer *part)
{
    buffer_put_number(part, record_offset_of(&timeline_edges));
}

const struct module timeline_module = {.tables = {&table}, .start = start, .sample = sample};
