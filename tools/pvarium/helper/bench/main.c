#include "common/log.h"
#include "pvarium/command.h"
#include "pvarium/helper/bench/measure.h"
#include "pvarium/helper/bench/report.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    DEFAULT_REPETITIONS = 15,
    /* Where each of the MPI library's calls waits for time slices. */
    FEW_REPETITIONS = 3
};

static struct bench_party survey(MPI_Comm comm)
{
    MPI_Comm node;
    cpu_set_t cores;
    int ranks, node_rank, node_size;
    MPI_Comm_size(comm, &ranks);
    MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &node_rank);
    MPI_Comm_size(node, &node_size);
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        memset(&cores, ~0, sizeof cores); /* there are more than the set can hold */
    MPI_Allreduce(MPI_IN_PLACE, &cores, sizeof cores, MPI_BYTE, MPI_BOR, node);
    MPI_Comm_free(&node);
    int sums[] = {node_rank == 0, node_size > CPU_COUNT(&cores)};
    MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_INT, MPI_SUM, comm);
    return (struct bench_party){ranks, sums[0], sums[1] > 0};
}

static int take_part(struct bench_options *options, MPI_Comm comm)
{
    int rank, wrong = 0;
    MPI_Comm_rank(comm, &rank);
    struct bench_party party = survey(comm);
    if (rank == 0 && party.is_short_of_cores)
        log_message("a node has more ranks than cores, so the times are mostly the scheduler's");
    if (options->repetitions == 0)
        options->repetitions = party.is_short_of_cores ? FEW_REPETITIONS : DEFAULT_REPETITIONS;
    struct bench_cases cases;
    bench_list_cases(options, &cases);
    bench_measure(options, comm, &cases);
    for (int i = 0; i < cases.count; i++)
        wrong += cases.items[i].is_wrong;
    if (rank == 0 && wrong > 0)
        log_message("%d of %d cases gave a wrong result", wrong, cases.count);
    if (rank == 0)
        bench_report(options, &party, &cases);
    bench_clear_cases(&cases);
    return wrong > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Asleep, since a rank that spins in MPI would take a core from those that are timed. */
static void wait_for_all(void)
{
    MPI_Request request;
    int is_done;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done)
        usleep(10000);
}

static int run_job(struct bench_options *options)
{
    int rank, size, status = EXIT_SUCCESS;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (!bench_fit_options(options, size))
        return EXIT_USAGE;
    MPI_Comm comm;
    bool is_excluded = rangeset_contains(&options->excluded, rank);
    MPI_Comm_split(MPI_COMM_WORLD, is_excluded ? MPI_UNDEFINED : 0, rank, &comm);
    if (!is_excluded) {
        status = take_part(options, comm);
        MPI_Comm_free(&comm);
    }
    return status;
}

int bench_main(int argc, char **argv)
{
    struct bench_options options;
    bench_parse_options(argc, argv, &options);
    /* It brings the agreement on settings, and the cure for MPICH's hang in MPI_Finalize. */
    command_set_variable("PVARIUM_MAP", "observe");
    helper_open_mpit();
    MPI_Init(NULL, NULL);
    int status = run_job(&options);
    /* A launcher may end the job as soon as one rank has left with a failure. */
    fflush(stdout);
    wait_for_all();
    PMPI_T_finalize();
    MPI_Finalize();
    bench_clear_options(&options);
    return status;
}
