/* What a rank gets of its machine. */
#include "modules/module.h"
#include "common/clock.h"
#include "common/rangeset.h"
#include "common/thread.h"
#include "modules/machine/counters.h"
#include "mpit/registry/labels.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_CPUS = 8192,
    LONGEST_LIST_OF_CPUS = 4096
};

static struct {
    bool is_for_dump, has_network;
    atomic_bool has_stopped;
    struct rusage at_start, at_stop;
    uint64_t counters_at_start[KERNEL_COUNTERS], counters[KERNEL_COUNTERS];
} state = {.has_network = true};

static struct rusage used(void)
{
    if (state.has_stopped)
        return state.at_stop;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

static double cpu_seconds_of(struct rusage usage)
{
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static int read_cpu_time(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    *seconds = cpu_seconds_of(used()) - cpu_seconds_of(state.at_start);
    return PVARIUM_OK;
}

static int read_switches(const struct pvarium_query *query, uint64_t *switches)
{
    (void)query;
    *switches = (uint64_t)(used().ru_nivcsw - state.at_start.ru_nivcsw);
    return PVARIUM_OK;
}

static int read_peak_memory(const struct pvarium_query *query, uint64_t *bytes)
{
    (void)query;
    *bytes = (uint64_t)used().ru_maxrss * 1024;
    return PVARIUM_OK;
}

static int read_process_id(const struct pvarium_query *query, int *id)
{
    (void)query;
    *id = getpid();
    return PVARIUM_OK;
}

static int measure_cpus(const struct pvarium_query *query)
{
    (void)query;
    return LONGEST_LIST_OF_CPUS;
}

static int read_cpus(const struct pvarium_query *query, char *value)
{
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    struct text text = {.data = value, .size = (size_t)query->count};
    struct range_writer writer = {.text = &text};
    value[0] = '\0';
    if (sched_getaffinity(getpid(), sizeof allowed, allowed) != 0)
        return PVARIUM_OK;
    for (int cpu = 0, left = CPU_COUNT_S(sizeof allowed, allowed); left > 0; cpu++) {
        if (CPU_ISSET_S((size_t)cpu, sizeof allowed, allowed)) {
            range_writer_add(&writer, cpu, cpu);
            left--;
        }
    }
    range_writer_finish(&writer);
    return text_fits(&text) ? PVARIUM_OK : PVARIUM_NO_MEMORY;
}

/* It never falls, though an interface may go. */
static void refresh_counter(enum kernel_counter counter)
{
    if (state.has_stopped || (counter != RUN_QUEUE_NANOSECONDS && !state.has_network))
        return;
    uint64_t now = kernel_counter_read(counter), start = state.counters_at_start[counter];
    if (now > start + pvarium_load(&state.counters[counter]))
        pvarium_store(&state.counters[counter], now - start);
}

static int prepare_counter(const struct pvarium_query *query)
{
    (void)query;
    if (!thread_is_own())
        kernel_counters_prepare();
    return 1;
}

/* pvarium's threads must open no file, so they get what a sync point has read. */
static int read_counter(const struct pvarium_query *query, uint64_t *value)
{
    enum kernel_counter counter = *(const enum kernel_counter *)query->context;
    if (!thread_is_own())
        refresh_counter(counter);
    *value = pvarium_load(&state.counters[counter]);
    return PVARIUM_OK;
}

static int read_run_queue_time(const struct pvarium_query *query, double *seconds)
{
    uint64_t nanoseconds;
    read_counter(query, &nanoseconds);
    *seconds = clock_to_seconds(nanoseconds);
    return PVARIUM_OK;
}

#define OF_HOST(name, counter, description)                                                        \
    PVARIUM_PVAR_CALLBACK(PVARIUM_AGGREGATE, name, read_counter, prepare_counter,                  \
                          &(enum kernel_counter){counter}, "bytes",                                \
                          description " With a dump, only each host's first rank has it.")

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_machine", "pvarium", "What the rank gets of its machine."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "process_id", read_process_id, NULL, NULL, NULL,
                          "The rank's process."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "cpus_allowed", read_cpus, measure_cpus, NULL, NULL,
                          "The CPUs that its main thread may run on, such as 0-3,8."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_TIMER, "cpu_time", read_cpu_time, NULL, NULL, NULL,
                          "CPU time of all its threads, in the program and in the kernel."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_TIMER, "run_queue_time", read_run_queue_time, NULL,
                          &(enum kernel_counter){RUN_QUEUE_NANOSECONDS}, NULL,
                          "Time in which its main thread was ready to run, and had no CPU."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_COUNTER, "involuntary_switches", read_switches, NULL, NULL,
                          "switches", "How often a CPU was taken from it, or it yielded one."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_SIZE, "peak_memory", read_peak_memory, NULL, NULL, "bytes",
                          "The most memory that it has had resident."),
    OF_HOST("network_bytes_received", NETWORK_BYTES_RECEIVED,
            "Bytes that the host's network interfaces got for any process, without the loopback."),
    OF_HOST("network_bytes_sent", NETWORK_BYTES_SENT, "Bytes that they sent."),
    OF_HOST("infiniband_bytes_received", INFINIBAND_BYTES_RECEIVED,
            "Bytes that the host's InfiniBand ports got."),
    OF_HOST("infiniband_bytes_sent", INFINIBAND_BYTES_SENT, "Bytes that they sent."),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

static void start(struct job *job)
{
    state.is_for_dump = job->dumps;
    if (!job->dumps)
        return;
    state.has_network = !job->hosts || layout_offset_of(job->hosts, job->rank) == 0;
    if (state.has_network)
        kernel_counters_prepare();
}

static void start_clock(void)
{
    if (!state.is_for_dump)
        return;
    state.at_start = used();
    for (enum kernel_counter counter = 0; counter < KERNEL_COUNTERS; counter++) {
        bool is_read = counter == RUN_QUEUE_NANOSECONDS || state.has_network;
        state.counters_at_start[counter] = is_read ? kernel_counter_read(counter) : 0;
        pvarium_store(&state.counters[counter], 0);
    }
}

static void refresh(void)
{
    for (enum kernel_counter counter = 0; counter < KERNEL_COUNTERS; counter++)
        refresh_counter(counter);
}

static void stop_clock(void)
{
    if (!state.is_for_dump)
        return;
    refresh();
    state.at_stop = used();
    state.has_stopped = true;
}

const struct module machine_module = {.tables = {&table},
                                      .start = start,
                                      .start_clock = start_clock,
                                      .stop_clock = stop_clock,
                                      .refresh = refresh};
