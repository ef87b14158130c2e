#include "pvarium/helper/bench/measure.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/log.h"
#include "pvarium/command.h"
#include "pvarium/helper/bench/data.h"
#include "pvarium/helper/common.h"

#include <stdlib.h>
#include <sys/param.h>

/* Short calls are timed in batches, which dwarf the clock and the skew of the barrier before them.
 * Each call has an output of its own, so that all can be checked afterwards. */
enum {
    BATCH_NANOSECONDS = 200000,
    BATCH_BYTES = 1 << 20,
    MOST_CALLS = 1024,
    POISON = 0x5a,
    PROGRESS_NANOSECONDS = 1000000000
};

struct bench {
    const struct bench_options *options;
    struct bench_cases *cases;
    MPI_Comm comm;
    int rank, ranks;
    struct pattern own, total, prefix;
    void *input;
    char *outputs;
    uint64_t last_progress;
};

/* Nonblocking, so that it never runs an algorithm that is on trial. */
static void take_largest(const struct bench *bench, double *values, int count)
{
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_MAX, bench->comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static size_t bytes_of(const struct bench *bench, int elements)
{
    return elements > 0 ? (size_t)elements * bench->own.element_size : 0;
}

static int blocks_of(const struct bench *bench, const struct bench_case *timed)
{
    return collective_exchanges(timed->collective) ? bench->ranks : 1;
}

static size_t output_bytes(const struct bench *bench, const struct bench_case *timed)
{
    return bytes_of(bench, timed->elements) * (size_t)blocks_of(bench, timed);
}

static void call(const struct bench *bench, const struct bench_case *timed)
{
    MPI_Datatype type = bench_datatype(bench->options);
    MPI_Op op = bench_operation(bench->options);
    size_t bytes = output_bytes(bench, timed);
    int count = timed->elements;
    char *output = bench->outputs;
    for (int i = 0; i < timed->calls; i++, output += bytes) {
        if (timed->collective == COLLECTIVE_BARRIER)
            MPI_Barrier(bench->comm);
        else if (timed->collective == COLLECTIVE_BCAST)
            MPI_Bcast(output, count, type, timed->root, bench->comm);
        else if (timed->collective == COLLECTIVE_REDUCE)
            MPI_Reduce(bench->input, output, count, type, op, timed->root, bench->comm);
        else if (timed->collective == COLLECTIVE_ALLREDUCE)
            MPI_Allreduce(bench->input, output, count, type, op, bench->comm);
        else if (timed->collective == COLLECTIVE_SCAN)
            MPI_Scan(bench->input, output, count, type, op, bench->comm);
        else if (timed->collective == COLLECTIVE_ALLGATHER)
            MPI_Allgather(bench->input, count, type, output, count, type, bench->comm);
        else
            MPI_Alltoall(bench->input, count, type, output, count, type, bench->comm);
    }
}

static void prepare_buffers(const struct bench *bench, const struct bench_case *timed)
{
    size_t bytes = bytes_of(bench, timed->elements);
    bool gives = timed->collective == COLLECTIVE_BCAST && timed->root == bench->rank;
    memset(bench->outputs, POISON, output_bytes(bench, timed) * (size_t)timed->calls);
    for (int i = 0; gives && i < timed->calls; i++)
        pattern_fill(&bench->own, bench->outputs + bytes * (size_t)i, timed->elements);
    for (int i = 0; i < (timed->collective == COLLECTIVE_ALLTOALL ? bench->ranks : 1); i++)
        pattern_fill(&bench->own, (char *)bench->input + bytes * (size_t)i, timed->elements);
}

static bool are_outputs_right(const struct bench *bench, const struct bench_case *timed)
{
    if (timed->collective == COLLECTIVE_REDUCE && timed->root != bench->rank)
        return true;
    for (int block = 0; block < blocks_of(bench, timed); block++) {
        int giver = timed->collective == COLLECTIVE_BCAST ? timed->root : block;
        struct pattern right = timed->collective == COLLECTIVE_SCAN ? bench->prefix : bench->total;
        if (timed->collective == COLLECTIVE_BCAST || collective_exchanges(timed->collective))
            right = pattern_of_ranks(bench->options, bench->ranks, giver, giver);
        const char *output = bench->outputs + bytes_of(bench, timed->elements) * (size_t)block;
        for (int i = 0; i < timed->calls; i++, output += output_bytes(bench, timed))
            if (!pattern_matches(&right, output, timed->elements))
                return false;
    }
    return true;
}

/* Returns this rank's seconds for a call. */
static double time_batch(const struct bench *bench, struct bench_case *timed)
{
    prepare_buffers(bench, timed);
    /* All cases start alike, from the barrier that yields when cores are short. */
    bench_force(bench->cases, COLLECTIVE_BARRIER, ALGORITHM_HIERARCHICAL);
    MPI_Barrier(bench->comm);
    bench_force(bench->cases, timed->collective, timed->algorithm);
    uint64_t began = clock_nanoseconds();
    call(bench, timed);
    double seconds = clock_to_seconds(clock_nanoseconds() - began) / timed->calls;
    timed->is_wrong |= !are_outputs_right(bench, timed);
    return seconds;
}

/* pvarium falls back to the MPI library's algorithm if it must, which would be timed under a false
 * name.
 */
static void call_and_see_it_counted(const struct bench *bench, struct bench_case *timed)
{
    char name[64];
    snprintf(name, sizeof name, "coll_%s_%s", collective_names[timed->collective].name,
             algorithm_names[timed->algorithm]);
    MPI_T_pvar_session session = helper_open_session();
    MPI_T_pvar_handle counter = helper_open_counter(session, name);
    time_batch(bench, timed);
    timed->is_absent = helper_read_counter(session, counter) == 0;
    if (timed->is_absent && !bench->options->like)
        command_fail(EXIT_FAILURE, "%s stayed 0: that algorithm cannot run in this job", name);
    PMPI_T_pvar_session_free(&session);
}

static void warm_up(const struct bench *bench, struct bench_case *timed)
{
    timed->calls = 1;
    call_and_see_it_counted(bench, timed);
    size_t bytes = output_bytes(bench, timed);
    while (timed->calls < MOST_CALLS && 2 * bytes * (size_t)timed->calls <= BATCH_BYTES) {
        double seconds = time_batch(bench, timed) * timed->calls;
        take_largest(bench, &seconds, 1);
        if (seconds >= clock_to_seconds(BATCH_NANOSECONDS))
            break;
        timed->calls *= 2;
    }
}

/* Round 0 is the warm-up. */
static void show_progress(struct bench *bench, int round, int cases_done)
{
    uint64_t now = clock_nanoseconds();
    if (bench->rank != 0 || bench->options->quiet ||
        now - bench->last_progress < PROGRESS_NANOSECONDS)
        return;
    bench->last_progress = now;
    if (round == 0)
        log_message("warming up, case %d of %d", cases_done + 1, bench->cases->count);
    else
        log_message("repetition %d of %d, case %d of %d", round, bench->options->repetitions,
                    cases_done + 1, bench->cases->count);
}

/* `seed` is the same on all ranks. */
static void shuffle(int *order, int count, unsigned short seed[3])
{
    for (int i = 0; i < count; i++) {
        int place = (int)(nrand48(seed) % (i + 1));
        order[i] = order[place];
        order[place] = i;
    }
}

static void run_rounds(struct bench *bench)
{
    struct bench_cases *cases = bench->cases;
    int *order = memory_array((size_t)cases->count, sizeof *order);
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round <= bench->options->repetitions; round++) {
        shuffle(order, cases->count, seed);
        for (int i = 0; i < cases->count; i++) {
            struct bench_case *timed = &cases->items[order[i]];
            show_progress(bench, round, i);
            if (round == 0)
                warm_up(bench, timed);
            else
                timed->seconds[round - 1] = time_batch(bench, timed);
        }
    }
    free(order);
}

static void take_worst_of_ranks(const struct bench *bench, struct bench_case *timed)
{
    double is_wrong = timed->is_wrong;
    take_largest(bench, &is_wrong, 1);
    timed->is_wrong = is_wrong > 0;
    take_largest(bench, timed->seconds, bench->options->repetitions);
    qsort(timed->seconds, (size_t)bench->options->repetitions, sizeof(double), array_order_doubles);
}

void bench_measure(const struct bench_options *options, MPI_Comm comm, struct bench_cases *cases)
{
    struct bench bench = {.options = options, .cases = cases, .comm = comm};
    MPI_Comm_rank(comm, &bench.rank);
    MPI_Comm_size(comm, &bench.ranks);
    bench.own = pattern_of_ranks(options, bench.ranks, bench.rank, bench.rank);
    bench.total = pattern_of_ranks(options, bench.ranks, 0, bench.ranks - 1);
    bench.prefix = pattern_of_ranks(options, bench.ranks, 0, bench.rank);
    size_t bytes = BATCH_BYTES;
    ARRAY_FOR_EACH(timed, cases->items, cases->count)
        bytes = MAX(bytes, output_bytes(&bench, timed));
    bench.input = memory_require(malloc(bytes));
    bench.outputs = memory_require(malloc(bytes));

    run_rounds(&bench);
    for (int i = 0; i < cases->count; i++)
        take_worst_of_ranks(&bench, &cases->items[i]);
    free(bench.input);
    free(bench.outputs);
}
