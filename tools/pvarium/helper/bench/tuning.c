#include "pvarium/helper/bench/tuning.h"

#include "common/array.h"
#include "common/log.h"
#include "common/outfile.h"
#include "pvarium/command.h"
#include "pvarium/helper/bench/group.h"
#include "pvarium/helper/bench/measure.h"
#include "pvarium/helper/bench/timings.h"
#include "pvarium/helper/bench/tuning_report.h"

#include <fcntl.h>
#include <math.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_BYTES = 16 << 20 /* a longer call is taken to cost in proportion */
};

static bool is_same_file(int fd, const char *path)
{
    struct stat open, named;
    return fstat(fd, &open) == 0 && stat(path, &named) == 0 && open.st_dev == named.st_dev &&
           open.st_ino == named.st_ino;
}

/* It says why if it fails. The other ranks must hear of that, so it does not exit. */
static bool prepare(const struct bench_options *options, struct dump *dump)
{
    char reason[512];
    int fd = open(options->like, O_RDONLY | O_CLOEXEC), error = 0;
    bool is_ready = false;
    if (fd < 0 || !dump_read(fd, DUMP_NEEDS_FIGURES, dump, &TEXT_IN(reason)))
        log_message("%.1000s: %s", options->like, fd < 0 ? strerror(errno) : reason);
    else if (!json_object_get(dump->root, "call_sites"))
        log_message("%.1000s has no call sites. Run the job again with this pvarium",
                    options->like);
    else if (options->output && is_same_file(fd, options->output))
        log_message("the rules would replace the dump. Give -o another file");
    else if (options->output && (error = outfile_check(options->output)) != 0)
        log_message("cannot write %.1000s: %s", options->output, strerror(error));
    else
        is_ready = true;
    if (fd >= 0)
        close(fd);
    return is_ready;
}

static double element_size(const struct bench_options *options)
{
    return options->type == BENCH_INT ? sizeof(int) : sizeof(double);
}

static int elements_of(const struct bench_options *options, const struct workload_calls *calls)
{
    double most =
        collective_exchanges(calls->collective) ? (double)MOST_BYTES / calls->ranks : MOST_BYTES;
    return calls->collective == COLLECTIVE_BARRIER
               ? BENCH_NONE
               : (int)MAX(
                     round(MIN(calls->total_bytes / calls->calls, most) / element_size(options)),
                     1);
}

/* A rival must be faster by more than the noise. `host` is followed by its rivals. */
static struct tuned judge(const struct bench_options *options, const struct workload_calls *calls,
                          const struct bench_case *host, const struct bench_case *end)
{
    const struct bench_case *best = host;
    double to_beat = timings_median(options, host) - timings_noise(options, host);
    for (const struct bench_case *rival = host + 1;
         rival < end && rival->algorithm != ALGORITHM_HOST; rival++)
        if (!rival->is_wrong && !rival->is_absent &&
            timings_median(options, rival) + timings_noise(options, rival) < to_beat &&
            timings_median(options, rival) < timings_median(options, best))
            best = rival;
    struct tuned tuned = {.rule = {calls->collective,
                                   best->algorithm,
                                   {calls->ranks, calls->ranks},
                                   .bytes = calls->bytes},
                          .bytes = calls->total_bytes / calls->calls,
                          .calls = calls->calls,
                          .host_seconds = timings_median(options, host),
                          .best_seconds = timings_median(options, best)};
    double scale = MAX(tuned.bytes / (MAX(host->elements, 1) * element_size(options)), 1);
    /* The job's own calls may have been quicker, by another algorithm or by overlapping. */
    double before = MIN(calls->calls * tuned.host_seconds * scale, calls->seconds);
    tuned.gain_seconds =
        best == host ? 0 : MAX(before - calls->calls * tuned.best_seconds * scale, 0);
    if (tuned.gain_seconds == 0 && calls->ran_as_host) {
        tuned.rule.algorithm = ALGORITHM_HOST;
        tuned.best_seconds = tuned.host_seconds;
    }
    return tuned;
}

/* Returns how many gave a wrong result. */
static int measure_shape(struct bench_options options, MPI_Comm comm,
                         const struct workload_calls *first, int count, struct tuning *tuning)
{
    struct bench_cases cases;
    bench_open_cases(&cases);
    struct bench_group group = bench_survey_group(comm, &options);
    int starts[MOST_WORKLOAD_CALLS], wrong = 0;
    for (int i = 0; i < count; i++) {
        starts[i] = cases.count;
        bench_add_rivals(
            &cases,
            (struct bench_case){first[i].collective, .elements = elements_of(&options, &first[i])},
            options.repetitions);
    }
    bench_measure(&options, comm, &cases);
    for (int i = 0; i < count; i++) {
        struct tuned *tuned = &tuning->items[tuning->count++];
        *tuned = judge(&options, &first[i], cases.items + starts[i], cases.items + cases.count);
        tuned->rule.nodes = (struct bounds){group.nodes, group.nodes};
    }
    ARRAY_FOR_EACH(timed, cases.items, cases.count)
        wrong += timed->is_wrong;
    bench_clear_cases(&cases);
    return wrong;
}

/* Only rank 0 has the dump. */
static MPI_Comm form_communicator(const struct dump *dump, const struct workload_calls *calls)
{
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    char *are_members = rank == 0 ? memory_array((size_t)size, 1) : NULL, is_member;
    if (rank == 0)
        workload_mark_members(dump, calls, size, are_members);
    MPI_Scatter(are_members, 1, MPI_CHAR, &is_member, 1, MPI_CHAR, 0, MPI_COMM_WORLD);
    free(are_members);
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, is_member ? 0 : MPI_UNDEFINED, rank, &comm);
    return comm;
}

static int measure_all(const struct bench_options *options, const struct dump *dump,
                       const struct workload *workload, struct tuning *tuning)
{
    int size, wrong = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int start = 0, end = 0; start < workload->count; start = end) {
        const struct workload_calls *first = &workload->items[start];
        while (end < workload->count && workload->items[end].ranks == first->ranks &&
               workload->items[end].hosts == first->hosts)
            end++;
        if (first->ranks > size) {
            log_once_per_job("leaving out the communicators of %d ranks, since bench has only %d",
                             first->ranks, size);
            continue;
        }
        MPI_Comm comm = form_communicator(dump, first);
        if (comm != MPI_COMM_NULL) {
            wrong += measure_shape(*options, comm, first, end - start, tuning);
            MPI_Comm_free(&comm);
        }
        bench_wait_for_all();
    }
    return wrong;
}

int bench_tune(const struct bench_options *options)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    /* So that the ranks which sit one measurement out still agree with the others. */
    struct bench_cases none;
    bench_open_cases(&none);
    bench_clear_cases(&none);

    struct dump dump = {0};
    struct workload workload = {.count = -1};
    if (rank == 0 && prepare(options, &dump))
        workload_of(&dump, &workload);
    MPI_Bcast(&workload, sizeof workload, MPI_BYTE, 0, MPI_COMM_WORLD);
    struct tuning tuning = {.job_seconds = workload.job_seconds};
    int wrong = measure_all(options, &dump, &workload, &tuning);
    dump_clear(&dump);
    if (workload.count < 0 || (rank == 0 && workload.count > 0 && tuning.count == 0))
        return EXIT_FAILURE;
    if (rank == 0 && wrong > 0)
        log_message("%d cases gave a wrong result, and no rule names them", wrong);
    int status = rank == 0 ? tuning_report(options, &tuning) : EXIT_SUCCESS;
    return wrong > 0 ? EXIT_FAILURE : status;
}
