#include "pvarium/live/chosen_job.h"

#include "common/log.h"
#include "common/value.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    OPTION_JOB = 512,
    START_TRIES = 40,
    START_POLL_MICROSECONDS = 50000
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct job_choice *choice = state->input;
    if (key != OPTION_JOB)
        return ARGP_ERR_UNKNOWN;
    if (value_is_blank(argument))
        argp_error(state, "--job needs an id: see pvarium jobs");
    argument += strspn(argument, " \t");
    argument[strcspn(argument, " \t\r\n")] = '\0';
    text_make_plain(argument);
    choice->wanted = argument;
    return 0;
}

const struct argp job_choice_parser = {
    .options =
        (const struct argp_option[]){
            {"job", OPTION_JOB, "ID", 0, "the job, if several run: see pvarium jobs", 0}, {0}},
    .parser = parse_option};

json_t *chosen_job_list(char root[PATH_MAX])
{
    run_dir_locate(getenv(RUN_DIR_CVAR), root);
    char reason[PIPE_BUF];
    json_t *ids = live_job_ids(root, &TEXT_IN(reason));
    if (!ids)
        command_fail(EXIT_FAILURE, "cannot use %s", reason);
    return ids;
}

/* A scheduler's number stands for its steps and launches. */
static bool answers_to(const char *id, const char *wanted)
{
    return !wanted || (text_begins_with(id, wanted) && strchr(".-", id[strlen(wanted)]));
}

struct candidates {
    char running[RUN_DIR_ID_SIZE], dead[RUN_DIR_ID_SIZE], all_running[1024];
    struct text list;
    int running_count;
    double time_of_death;
};

bool chosen_job_open_or_skip(const char *root, const char *id, struct live_job *job)
{
    char reason[PIPE_BUF];
    bool is_open = live_job_open(job, root, id, &TEXT_IN(reason));
    if (!is_open && errno != ENOENT)
        log_message("skipping %s", reason);
    return is_open;
}

static void consider(struct candidates *candidates, const char *root, const char *id)
{
    struct live_job job;
    if (!chosen_job_open_or_skip(root, id, &job))
        return;
    if (job.state != JOB_DEAD) {
        text_append(&TEXT_IN(candidates->running), "%s", id);
        text_append(&candidates->list, "%s%s", candidates->running_count++ > 0 ? ", " : "", id);
    } else if (job.time >= candidates->time_of_death) {
        text_append(&TEXT_IN(candidates->dead), "%s", id);
        candidates->time_of_death = job.time;
    }
    live_job_close(&job);
}

_Noreturn static void fail_to_find(const struct job_choice *choice, const char *dead)
{
    if (choice->wanted)
        command_fail(EXIT_FAILURE, "no job %.100s in %.1000s: see pvarium jobs", choice->wanted,
                     choice->root);
    if (*dead)
        command_fail(EXIT_FAILURE,
                     "no job is running in %.1000s. Job %s is dead: see pvarium snapshot",
                     choice->root, dead);
    command_fail(EXIT_FAILURE, "no job is running in %.1000s", choice->root);
}

static void choose(struct job_choice *choice)
{
    json_t *ids = chosen_job_list(choice->root), *item;
    struct candidates found = {0};
    found.list = TEXT_IN(found.all_running);
    bool is_exact = false;
    size_t index;
    json_array_foreach(ids, index, item)
        is_exact |= choice->wanted && strcmp(json_string_value(item), choice->wanted) == 0;
    json_array_foreach(ids, index, item)
        if (!is_exact && answers_to(json_string_value(item), choice->wanted))
            consider(&found, choice->root, json_string_value(item));
    json_decref(ids);

    if (found.running_count > 1)
        command_fail(EXIT_USAGE, "%d jobs are running: choose one of %s with --job",
                     found.running_count, found.all_running);
    const char *id = is_exact                                ? choice->wanted
                     : found.running_count > 0               ? found.running
                     : choice->may_be_dead || choice->wanted ? found.dead
                                                             : "";
    if (!*id)
        fail_to_find(choice, found.dead);
    text_append(&TEXT_IN(choice->id), "%s", id);
}

void chosen_job_open(struct job_choice *choice, struct live_job *job)
{
    choose(choice);
    for (int tries = 1;; tries++) {
        char reason[PIPE_BUF];
        if (!live_job_open(job, choice->root, choice->id, &TEXT_IN(reason)))
            command_fail(EXIT_FAILURE, "cannot open job %s: %s", choice->id, reason);
        if (job->count > 0)
            return;
        if (job->state == JOB_DEAD || tries == START_TRIES)
            break;
        live_job_close(job);
        usleep(START_POLL_MICROSECONDS);
    }
    chosen_job_tell_faults(job);
    command_fail(EXIT_FAILURE, "job %s has no snapshot that can be read", choice->id);
}

bool chosen_job_reopen(const struct job_choice *choice, struct live_job *job)
{
    struct live_job fresh;
    if (!live_job_open(&fresh, choice->root, choice->id, &(struct text){0}))
        return false;
    live_job_close(job);
    *job = fresh;
    return true;
}

void chosen_job_print_sight(const struct live_job *job, struct text *text)
{
    struct rangeset ranks = live_job_seen(job);
    char brief[RANGESET_BRIEF_SIZE];
    rangeset_print_briefly(&ranks, brief);
    rangeset_clear(&ranks);
    if (job->count == 0)
        text_append(text, "no rank");
    else if (job->count < job->facts.ranks)
        text_append(text, "rank%s %s of %d", text_plural((size_t)job->count), brief,
                    job->facts.ranks);
    else
        text_append(text, "%s%d rank%s", job->facts.ranks > 1 ? "all " : "", job->facts.ranks,
                    text_plural((size_t)job->facts.ranks));
}

void chosen_job_tell_faults(struct live_job *job)
{
    size_t index;
    const json_t *fault;
    json_array_foreach(job->faults, index, fault)
        log_message("%s", json_string_value(fault));
    json_array_clear(job->faults);
}

void chosen_job_tell_limits(struct live_job *job)
{
    chosen_job_tell_faults(job);
    char sight[128];
    chosen_job_print_sight(job, &TEXT_IN(sight));
    if (job->count < job->facts.ranks)
        log_message("job %s: only %s can be seen from here", job->id, sight);
    if (job->state == JOB_DEAD)
        log_message("job %s is dead: these are its last figures", job->id);
}
