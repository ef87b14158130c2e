#include "runtime/wrappers/by_line.h"

#include "modules/calls/overhead.h"
#include "modules/waits/polling.h"
#include "record/transfer.h"

#include <sys/param.h>

enum {
    LEAST_BYTES_OF_LONG_TEST = 65536
};

void line_resize(struct site_line *line, uint64_t bytes)
{
    line->bytes = bytes;
    if (size_class_of(bytes) == line->size_class)
        return;
    line->size_class = size_class_of(bytes);
    line->sized_usage = usage_of_size(usage_item_of(line->usage), line->size_class);
}

static enum counted_function function_in(uint64_t word)
{
    return (enum counted_function)(word % ACTIVITY_BY_CLOCK - 1);
}

int line_fail(int outcome, bool is_concurrent, unsigned word, uint64_t began)
{
    if (!is_concurrent) {
        word = (unsigned)SERIAL_ACTIVITY->call;
        began = SERIAL_ACTIVITY->began;
    }
    struct call call = call_in_mode(function_in(word), is_concurrent, TIMED_BY_CYCLES);
    uint64_t nanoseconds = profiled_end(&call, began, true, GUARD_OPEN);
    guard = GUARD_OPEN;
    profiled_count_failure(heap_at(activity_site(word)), &call, nanoseconds);
    return outcome;
}

uint64_t line_pass_edges(uint64_t now)
{
    timeline_pass_edges(&call_counters.total_time.nanoseconds);
    return now;
}

static void add_estimate(const struct site_line *line, uint64_t nanoseconds)
{
    count_add(false, &call_counters.of[function_in(line->word)].time.nanoseconds, nanoseconds);
    count_add(false, &call_counters.total_time.nanoseconds, nanoseconds);
    count_add(false, &line->sized_usage->nanoseconds, nanoseconds);
    count_add(false, &line->sized_usage->estimated, nanoseconds);
    count_add(false, &overhead_counts.sampled_time.nanoseconds, nanoseconds);
}

void line_pass_polls(const struct site_line *line)
{
    if (line->sampling.planned > 0)
        polling_pass(SERIAL_ACTIVITY, cycles_of_nanoseconds(sampling_usual_span(&line->sampling)));
}

void line_note_sample(struct site_line *line, bool is_poll, uint64_t nanoseconds)
{
    uint64_t began = cycles_scaled(SERIAL_ACTIVITY->began);
    if (!traffic_is_sampled() || sampling_is_suspended(&line->sampling, began))
        return;
    count_add(false, &overhead_counts.untimed_calls, sampling_untimed(&line->sampling));
    const struct timed_call call = {.began = began,
                                    .elapsed = nanoseconds,
                                    .in_mpi = call_counters.total_time.nanoseconds - nanoseconds,
                                    .clock_cost = overhead_clock_cost(),
                                    .is_poll = is_poll};
    add_estimate(line, sampling_note(&line->sampling, call));
}

/* A test does not wait, but it may be the one that copies a large message. */
static void estimate_transfer(struct site_line *line, uint64_t now)
{
    uint64_t excess = sampling_excess(&line->sampling, now, call_counters.total_time.nanoseconds);
    uint64_t nanoseconds = MIN(excess, transfer_ceiling(completed_bytes, true));
    sampling_doubt(&line->sampling, nanoseconds);
    add_estimate(line, nanoseconds);
}

int line_end_untimed_test(struct site_line *line, const struct untimed_test *test, int outcome)
{
    guard += outcome == MPI_SUCCESS; /* as it was before guard_open_if_succeeded */
    bool has_succeeded = guard_has_succeeded(outcome);
    if (has_succeeded)
        line_pass_polls(line);
    uint64_t now = cycles_now();
    activity_begin(SERIAL_ACTIVITY, line->word, (MPI_Comm){0}, MPI_UNDEFINED, now);
    timeline_note(true, now, &call_counters.total_time.nanoseconds);
    completion_end_untimed(test, outcome);
    activity_end(SERIAL_ACTIVITY, 0);
    if (has_succeeded && completed_bytes >= LEAST_BYTES_OF_LONG_TEST)
        estimate_transfer(line, cycles_scaled(now));
    return guard_open(outcome);
}

void line_find_usage(struct request *request, uint64_t bytes)
{
    static struct usage of_no_site;
    uint32_t site = request->posting.site;
    if (site != request->usage_site || size_class_of(bytes) != size_class_of(request->usage_bytes))
        request->usage = site ? usage_of_size(heap_at(site), size_class_of(bytes)) : &of_no_site;
    request->usage_site = site;
    request->usage_bytes = bytes;
}
