#include "common/log.h"
#include "pvarium/command.h"
#include "pvarium/helper/bench/measure.h"
#include "pvarium/helper/bench/report.h"
#include "pvarium/helper/bench/tuning.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"

#include <stdlib.h>

static int take_part(struct bench_options *options, MPI_Comm comm)
{
    int rank, wrong = 0;
    MPI_Comm_rank(comm, &rank);
    struct bench_group group = bench_survey_group(comm, options);
    struct bench_cases cases;
    bench_open_cases(&cases);
    bench_list_cases(options, &cases);
    bench_measure(options, comm, &cases);
    for (int i = 0; i < cases.count; i++)
        wrong += cases.items[i].is_wrong;
    if (rank == 0 && wrong > 0)
        log_message("%d of %d cases gave a wrong result", wrong, cases.count);
    if (rank == 0)
        bench_report(options, &group, &cases);
    bench_clear_cases(&cases);
    return wrong > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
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
    int status = options.like ? bench_tune(&options) : run_job(&options);
    /* A launcher may end the job as soon as one rank has left with a failure. */
    fflush(stdout);
    bench_wait_for_all();
    PMPI_T_finalize();
    MPI_Finalize();
    bench_clear_options(&options);
    return status;
}
