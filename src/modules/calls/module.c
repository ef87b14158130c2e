/* The calls, bytes and time of each MPI function, and the calls that are under way. */
#include "modules/module.h"
#include "common/cvar_names.h"
#include "modules/calls/activity.h"
#include "modules/calls/counters.h"
#include "modules/calls/overhead.h"
#include "mpi/mode.h"
#include "mpit/registry/labels.h"

static bool is_wanted = true, may_sample = true, dumps_all;

static int switch_traffic(const struct pvarium_change *change)
{
    traffic_switch(change->integer != 0);
    return PVARIUM_OK;
}

static int switch_sampling(const struct pvarium_change *change)
{
    if (change->integer == 0)
        traffic_time_all();
    return change->integer == 0 || may_sample ? PVARIUM_OK : PVARIUM_NEVER;
}

static const struct pvarium_row rows[] = {
    TRAFFIC_CATEGORY,
    CALL_TIMER_PVAR(
        "mpi_time", &call_counters.total_time,
        "Time in which at least one thread was in an MPI function that has a timer of its own."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "calls_under_way", activity_read, activity_measure, NULL, NULL,
        "The calls that this rank's threads are in, of those whose timers run. One per line, with "
        "three tab-separated fields: function, peer, and nanoseconds so far. The peer is a world "
        "rank, any, outside, or empty."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "time_under_way", activity_read_time, NULL, NULL,
                          "seconds", "Time in those calls that mpi_time does not hold yet."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "untimed_calls", &overhead_counts.untimed_calls, "calls",
                 "Short and frequent calls that were counted, and whose time is estimated from a "
                 "random sample."),
    STOPWATCH_PVAR(0, "sampled_time", &overhead_counts.sampled_time, NULL,
                   "The part of mpi_time that is such an estimate."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_TIMER, "overhead_time", overhead_read, NULL, NULL, NULL,
                          "An estimate of the time that pvarium has taken from this rank."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "PVARIUM_SAMPLING", &may_sample, switch_sampling,
                      "For a dump, time only a sample of the short and frequent calls that cannot "
                      "block. Once off, it stays off."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, TRAFFIC_CVAR, &is_wanted, switch_traffic,
                      "Count and time the application's communication. MPI_Pcontrol(0) and "
                      "MPI_Pcontrol(1) set it too."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, DUMP_ALL_CVAR, &dumps_all, NULL,
                      "Keep in the dump the pvars of single MPI functions and algorithms that are "
                      "zero on all ranks."),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

const struct module calls_module = {.tables = {&table}, .publish = counters_publish};
