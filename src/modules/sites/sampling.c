#include "modules/sites/sampling.h"

#include <sys/param.h>

enum {
    LEAST_REGULAR_CALLS = 256,
    MOST_UNTIMED = 256,
    /* In nanoseconds. */
    LONGEST_SHORT_CALL = 100000,   /* an interrupt takes less */
    LONGEST_POLLING_PERIOD = 2500, /* with longer gaps, each must be told from work */
    USUAL_SPAN = 300000,           /* of the untimed calls in a row */
    MOST_OWED = 30000000,
    NEGLIGIBLE_CALL = 200,
    /* So about a hundredth of the time since the first call is in doubt at most. */
    TIMED_PER_DOUBT = 100
};

/* It keeps the standard error of a site's time at half a percent. */
static const double tolerated_variance = 5e-5;

static uint64_t less(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

/* Seeded alike on all ranks, which does no harm. Only the thread that calls MPI uses it. */
static uint64_t random_below(uint64_t bound)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 32) * bound >> 32;
}

static uint64_t time_outside_mpi(const struct sampling *sampling, uint64_t now, uint64_t in_mpi)
{
    return less(less(now, sampling->ended), in_mpi - sampling->in_mpi);
}

uint64_t sampling_untimed(const struct sampling *sampling)
{
    return less(sampling->planned, (uint64_t)MAX(sampling->left, 0));
}

uint64_t sampling_usual_span(const struct sampling *sampling)
{
    return 2 * sampling->period * sampling_untimed(sampling);
}

uint64_t sampling_excess(const struct sampling *sampling, uint64_t now, uint64_t in_mpi)
{
    return less(time_outside_mpi(sampling, now, in_mpi), sampling_usual_span(sampling));
}

void sampling_doubt(struct sampling *sampling, uint64_t nanoseconds)
{
    sampling->regular_in_a_row = 0;
    sampling->timed_until += TIMED_PER_DOUBT * nanoseconds;
}

/* The more the calls differ and the fewer they are, the more of them are timed. */
static uint64_t most_untimed(const struct sampling *sampling)
{
    double mean = sampling->sum / sampling->timed, scale = mean + NEGLIGIBLE_CALL;
    double variance = sampling->squares / sampling->timed - mean * mean;
    double most = tolerated_variance * sampling->calls * scale * scale / MAX(variance, 1);
    return MIN((uint64_t)MIN(most, MOST_UNTIMED), USUAL_SPAN / MAX(sampling->period, 1));
}

/* Where the clock is slow to read, much of the period is the timing itself. */
static void plan(struct sampling *sampling, struct timed_call call)
{
    bool is_proven =
        sampling->regular_in_a_row >= LEAST_REGULAR_CALLS && call.began >= sampling->timed_until &&
        (!call.is_poll || sampling->period <= LONGEST_POLLING_PERIOD + 100 * call.clock_cost);
    sampling->planned = is_proven ? random_below(most_untimed(sampling)) : 0;
    sampling->left = (int64_t)sampling->planned;
}

uint64_t sampling_note(struct sampling *sampling, struct timed_call call)
{
    uint64_t untimed = sampling_untimed(sampling),
             room = time_outside_mpi(sampling, call.began, call.in_mpi);
    uint64_t each = less(call.elapsed, call.clock_cost), ended = call.began + call.elapsed;
    if (sampling->timed_until == 0)
        sampling->timed_until = call.began;
    sampling->regular_in_a_row++;
    if (call.elapsed < LONGEST_SHORT_CALL) {
        sampling->calls += (double)(untimed + 1);
        sampling->timed++;
        sampling->sum += (double)each;
        sampling->squares += (double)(each * each);
    } else {
        /* So many like it may have passed, unless they would have shown as an excess. */
        bool would_show = call.elapsed > sampling_usual_span(sampling) + LONGEST_SHORT_CALL;
        sampling_doubt(sampling, would_show ? 0 : untimed * call.elapsed);
        each = (uint64_t)(sampling->sum / MAX(sampling->timed, 1));
    }
    if (sampling_excess(sampling, call.began, call.in_mpi) > LONGEST_SHORT_CALL)
        sampling_doubt(sampling, untimed > 0 ? room : 0);
    uint64_t period = less(ended, sampling->ended) / (untimed + 1);
    sampling->period = (7 * sampling->period + MIN(period, 2 * sampling->period + 64) + 4) / 8;

    /* The time in MPI must never pass the time that has gone by. */
    uint64_t wanted = untimed > 0 ? untimed * each + sampling->owed : 0,
             estimate = MIN(wanted, room);
    if (untimed > 0)
        sampling->owed = MIN(wanted - estimate, MOST_OWED);
    sampling->ended = ended;
    sampling->in_mpi = call.in_mpi + estimate + call.elapsed;
    plan(sampling, call);
    return estimate;
}
