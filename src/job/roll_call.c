#include "job/roll_call.h"

#include "host/together.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/thread.h"

#include <errno.h>
#include <semaphore.h>

enum {
    PATIENCE_SECONDS = 5
};

struct wait {
    unsigned seconds;
    sem_t has_ended;
};

/* Any rank may be the only one that can speak, but a large job that starts slowly should not
 * print a line for each. */
static unsigned patience_of(int rank)
{
    unsigned seconds = PATIENCE_SECONDS;
    for (; rank > 0; rank /= 10)
        seconds += PATIENCE_SECONDS;
    return seconds;
}

static void *explain_if_long(void *argument)
{
    struct wait *wait = argument;
    struct timespec deadline = clock_after(CLOCK_REALTIME, 1000 * wait->seconds);
    if (sem_timedwait(&wait->has_ended, &deadline) != 0 && errno == ETIMEDOUT)
        log_with_rank("has waited %u s in MPI_Init for other ranks. If only some have pvarium run, "
                      "PVARIUM_OUTPUT, PVARIUM_MAP or PVARIUM_COLL, the job cannot start: give "
                      "that to all ranks or to none",
                      wait->seconds);
    return NULL;
}

bool roll_call(MPI_Comm *copy)
{
    int rank;
    host.Comm_rank(MPI_COMM_WORLD, &rank);
    struct wait wait = {.seconds = patience_of(rank)};
    sem_init(&wait.has_ended, 0, 0);
    pthread_t explainer;
    bool has_explainer = thread_start_unseen(&explainer, explain_if_long, &wait);
    bool is_copied = host_copy_world(copy);
    sem_post(&wait.has_ended);
    if (has_explainer)
        pthread_join(explainer, NULL);
    sem_destroy(&wait.has_ended);
    return is_copied;
}
