#include "runtime/roll_call.h"

#include "common/bell.h"
#include "common/log.h"
#include "common/thread.h"
#include "mpi/private_comm.h"

enum {
    PATIENCE_SECONDS = 5,
    STACK_SIZE = 128 << 10
};

static struct {
    unsigned seconds;
    struct bell end;
} wait;

/* Any rank may be the only one that can speak, but a large job that starts slowly should not
 * print a line for each. */
static unsigned patience_of(int rank)
{
    unsigned seconds = PATIENCE_SECONDS;
    for (; rank > 0; rank /= 10)
        seconds += PATIENCE_SECONDS;
    return seconds;
}

static void *explain_if_long(void *unused)
{
    if (!bell_wait(&wait.end, 1000 * wait.seconds))
        log_with_rank("has waited %u s in MPI_Init for other ranks. If only some have pvarium run, "
                      "PVARIUM_OUTPUT, PVARIUM_MAP or PVARIUM_COLL, the job cannot start: give "
                      "that to all ranks or to none",
                      wait.seconds);
    return unused;
}

bool roll_call(MPI_Comm *copy)
{
    int rank;
    pmpi.Comm_rank(MPI_COMM_WORLD, &rank);
    wait.seconds = patience_of(rank);
    thread_start_unseen(explain_if_long, NULL, STACK_SIZE);
    bool is_copied = pmpi_copy_world(copy);
    bell_ring(&wait.end);
    return is_copied;
}
