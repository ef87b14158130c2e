#include "pvarium/helper/bench/group.h"

#include "common/log.h"

#include <sched.h>
#include <unistd.h>

enum {
    DEFAULT_REPETITIONS = 15,
    /* Where each of the MPI library's calls waits for time slices. */
    FEW_REPETITIONS = 3
};

static struct bench_group survey(MPI_Comm comm)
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
    return (struct bench_group){ranks, sums[0], sums[1] > 0};
}

struct bench_group bench_survey_group(MPI_Comm comm, struct bench_options *options)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    struct bench_group group = survey(comm);
    if (rank == 0 && group.is_short_of_cores)
        LOG_FIRST_TIME("a node has more ranks than cores, so the times are mostly the scheduler's");
    if (options->repetitions == 0)
        options->repetitions = group.is_short_of_cores ? FEW_REPETITIONS : DEFAULT_REPETITIONS;
    return group;
}

void bench_wait_for_all(void)
{
    MPI_Request request;
    int is_done;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done)
        usleep(10000);
}
