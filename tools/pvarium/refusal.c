#include "pvarium/refusal.h"

#include "common/log.h"
#include "common/scheduler.h"
#include "common/value.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static int number_in(const char *variable)
{
    int number;
    return getenv(variable) && value_parse_int(getenv(variable), &number) ? number : -1;
}

/* For Hydra's -pmi-port, which gives HOST:PORT. */
static int connect_to_hydra(const char *address)
{
    char host[NI_MAXHOST], port[NI_MAXSERV], answer[256];
    struct addrinfo *found, wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    if (sscanf(address, "%1024[^:]:%31s", host, port) != 2 ||
        getaddrinfo(host, port, &wanted, &found) != 0)
        return -1;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    bool is_known = connect(fd, found->ai_addr, found->ai_addrlen) == 0 &&
                    dprintf(fd, "cmd=initack pmiid=%d\n", number_in("PMI_ID")) > 0 &&
                    read(fd, answer, sizeof answer) > 0;
    freeaddrinfo(found);
    return is_known ? fd : -1;
}

static void abort_by_hydra(int status)
{
    const char *address = getenv("PMI_PORT");
    int fd = getenv("PMI_FD") || !address ? number_in("PMI_FD") : connect_to_hydra(address);
    if (fd >= 0 && dprintf(fd, "cmd=abort exitcode=%d\n", status) > 0)
        sleep(1); /* Hydra may else see the end of the process first, and drop the request */
}

/* Neither a user's shell, nor a process of a launcher that Slurm has started. */
static bool is_one_of_slurms_tasks(void)
{
    return getenv("SLURM_JOB_ID") && getenv("SLURM_STEP_ID") &&
           number_in("SLURM_STEP_NUM_TASKS") > 1 && !getenv("SLURM_PTY_PORT") &&
           !getenv("MPI_LOCALNRANKS") && !getenv("OMPI_COMM_WORLD_RANK");
}

static void cancel_step(void)
{
    char step[128];
    snprintf(step, sizeof step, "%s.%s", getenv("SLURM_JOB_ID"), getenv("SLURM_STEP_ID"));
    execlp("scancel", "scancel", "--quiet", "--signal=KILL", "--", step, NULL);
    log_message("cannot run scancel to end step %s: %s", step, strerror(errno));
}

static void end_job(int status, void *unused)
{
    (void)unused;
    bool is_slurms = is_one_of_slurms_tasks();
    if (status == EXIT_SUCCESS || !(is_slurms || getenv("PMI_FD") || getenv("PMI_ID")))
        return;
    /* The message that says why must arrive first. If all ranks refuse, few have to ask. */
    sleep(1);
    for (int rank = scheduler_rank(); is_slurms && rank >= 10; rank /= 10)
        sleep(1);
    if (is_slurms)
        cancel_step();
    else
        abort_by_hydra(status);
}

void refusal_ends_job(void)
{
    on_exit(end_job, NULL);
}
