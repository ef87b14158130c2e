#include "common/clock.h"
#include "common/random.h"
#include "common/value.h"
#include "pvarium/command.h"
#include "pvarium/cvar_check.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/live/set_request.h"
#include "pvarium/subcommands.h"
#include "views/live/progress.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    OPTION_TIMEOUT = 256,
    DEFAULT_TIMEOUT = 5,
    /* Each rank keeps them all, for the dump. */
    MOST_CHANGES = 10000,
    IDS_PER_MICROSECOND = 1024
};

struct set_options {
    struct job_choice choice;
    double timeout;
    char **assignments;
    int count;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct set_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->choice;
        return 0;
    case OPTION_TIMEOUT:
        if (!value_parse_double(argument, &options->timeout) || !(options->timeout >= 0))
            argp_error(state, "--timeout takes a number of seconds");
        return 0;
    case ARGP_KEY_ARGS:
        options->assignments = state->argv + state->next;
        options->count = state->argc - state->next;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "say what to set, as NAME=VALUE");
        return EINVAL;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = (const struct argp_option[]){{"timeout", OPTION_TIMEOUT, "SECONDS", 0,
                                             "how long to wait for the ranks (5)", 0},
                                            {0}},
    .parser = parse_option,
    .args_doc = "NAME=VALUE...",
    .doc =
        "Change cvars of pvarium, of a library or of the MPI library in a running job. One that "
        "the "
        "ranks must agree on changes on all of them after the same barrier or allreduce. The exit "
        "status is 1 if a change was refused or is still pending.\v"
        "Example:\n"
        "  pvarium set PVARIUM_ALLREDUCE_ALGORITHM=butterfly",
    .children = (const struct argp_child[]){{.argp = &job_choice_parser}, {0}},
};

/* Later than all that the job knows of, whatever this host's clock says. The noise keeps two
 * commands apart. */
static int64_t next_id(int64_t last)
{
    int64_t now = (int64_t)(clock_wall_seconds() * 1e6);
    int64_t after = MIN(last / IDS_PER_MICROSECOND + 1, INT64_MAX / IDS_PER_MICROSECOND - 1);
    return MAX(now, after) * IDS_PER_MICROSECOND + (int64_t)(random_word() % IDS_PER_MICROSECOND);
}

static void require_running(const struct live_job *job)
{
    if (job->state == JOB_DEAD)
        command_fail(EXIT_FAILURE, "job %s is dead", job->id);
    for (int i = 0; i < job->count; i++)
        if (job->ranks[i].is_ending)
            command_fail(EXIT_FAILURE, "job %s is in MPI_Finalize, and takes no more changes",
                         job->id);
}

static void post_all(struct live_job *job, struct request *requests, int count)
{
    struct history history = progress_history(job);
    if (history.count + (size_t)count > MOST_CHANGES)
        command_fail(EXIT_FAILURE, "a job takes at most %d changes, and job %s has had %zu",
                     MOST_CHANGES, job->id, history.count);
    for (int i = 0; i < count; i++) {
        requests[i].id = next_id(i > 0 ? requests[i - 1].id : history.last_id);
        int error = request_post(job->directory, &requests[i]);
        if (error)
            command_fail(EXIT_FAILURE, "cannot ask job %s to set %s: %s", job->id, requests[i].name,
                         error == ENOENT ? "it has ended" : strerror(error));
    }
}

/* Returns whether the job is still running. The pauses grow, since each look reads all ranks. */
static bool await(const struct job_choice *choice, struct live_job *job, int64_t id,
                  double deadline, struct progress *progress)
{
    for (useconds_t pause = 10000;; pause = MIN(pause + pause / 8, 200000)) {
        struct progress fresh = progress_of(job, id);
        /* What an ending job has said holds after its files have gone. */
        if (fresh.is_settled >= progress->is_settled && fresh.applied >= progress->applied)
            *progress = fresh;
        if (progress->is_final || job->state == JOB_DEAD ||
            clock_to_seconds(clock_nanoseconds()) >= deadline)
            return job->state != JOB_DEAD;
        usleep(pause);
        if (!chosen_job_reopen(choice, job))
            return false;
    }
}

/* Returns whether all ranks have taken it. */
static bool report(const char *assignment, struct progress progress, int size, bool is_running)
{
    bool is_refused = outcome_is_refusal(progress.refusal.outcome);
    bool is_everywhere = !is_refused && (progress.is_settled || progress.is_final);
    int ranks = is_everywhere ? size - progress.overtaken : progress.applied;
    char line[2048];
    struct text text = TEXT_IN(line);
    text_append(&text, "%.1200s took effect on %s%d of %d rank%s", assignment,
                progress.may_be_more && !is_everywhere ? "at least " : "", ranks, size,
                text_plural((size_t)size));
    if (progress.overtaken > 0)
        text_append(&text, "; a later change came first on %d", progress.overtaken);
    if (is_refused)
        text_append(&text, "; rank %d refused it: %s", progress.refusal.rank,
                    outcome_reason(progress.refusal.outcome));
    else if (!is_everywhere && !is_running)
        text_append(&text, "; the job ended before more could be confirmed");
    else if (!is_everywhere)
        text_append(&text, "; it is still pending, and may wait for a barrier or an allreduce over "
                           "all ranks");
    text_disarm(line);
    puts(line);
    return is_everywhere;
}

int set_main(int argc, char **argv)
{
    struct set_options options = {.timeout = DEFAULT_TIMEOUT};
    command_parse(&parser, 0, argc, argv, &options);
    for (int i = 0; i < options.count; i++)
        assignment_parse("set", options.assignments[i]);
    struct live_job job;
    chosen_job_open(&options.choice, &job);
    struct request *requests = memory_array((size_t)options.count, sizeof *requests);
    for (int i = 0; i < options.count; i++)
        requests[i] = set_request_make(&job, options.assignments[i]);
    require_running(&job);
    post_all(&job, requests, options.count);
    chosen_job_tell_faults(&job);

    double deadline = clock_to_seconds(clock_nanoseconds()) + options.timeout;
    int size = job.facts.ranks;
    bool ok = true;
    for (int i = 0; i < options.count; i++) {
        struct progress progress = {0};
        bool is_running = await(&options.choice, &job, requests[i].id, deadline, &progress);
        ok = report(options.assignments[i], progress, size, is_running) && ok;
    }
    free(requests);
    live_job_close(&job);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
