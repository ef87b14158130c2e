#include "mpit/registry/stopwatch.h"

#include "common/clock.h"

uint64_t stopwatch_read_clock(void)
{
    return clock_nanoseconds();
}

void stopwatch_add_since(struct stopwatch *stopwatch, uint64_t began)
{
    pvarium_add(&stopwatch->nanoseconds, clock_nanoseconds() - began);
}
