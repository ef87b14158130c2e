#include "common/human.h"
#include "common/log.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/subcommands.h"

#include <stdlib.h>

enum {
    OPTION_CLEAN = 256,
    OPTION_JSON
};

struct jobs_options {
    bool clean, json;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    struct jobs_options *options = state->input;
    if (key == OPTION_CLEAN)
        options->clean = true;
    else if (key == OPTION_JSON)
        options->json = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"clean", OPTION_CLEAN, NULL, 0, "remove the dead ones, with their figures", 0},
            {"json", OPTION_JSON, NULL, 0, "print JSON", 0},
            {0},
        },
    .parser = parse_option,
    .doc = "List your running and dead jobs in PVARIUM_LIVE_DIR. A job that has ended well leaves "
           "nothing there.\v"
           "Example:\n"
           "  pvarium snapshot -o killed.json && pvarium jobs --clean",
};

static json_t *describe(const struct live_job *job)
{
    return json_pack("{s:s, s:s, s:i, s:o, s:o, s:f, s:o}", "id", job->id, "state",
                     live_job_state_name(job), "ranks", job->facts.ranks, "seen",
                     live_job_ranks_to_json(job), "started",
                     job->count > 0 ? json_from_time(job->facts.started) : json_null(), "seconds",
                     job->seconds, "command", json_from_strings(job->facts.command));
}

#define ROW "%-16s %-8s %6s %-10s %11s  %s\n"

static void print_row(const struct live_job *job, const json_t *description, bool is_first)
{
    if (is_first)
        printf(ROW, "JOB", "STATE", "RANKS", "SEEN", "TIME", "COMMAND");
    char size[16], command[200];
    snprintf(size, sizeof size, "%d", job->facts.ranks);
    live_job_print_command(job, &TEXT_IN(command));
    text_disarm(command);
    printf(ROW, job->id, live_job_state_name(job), size,
           job->count > 0 ? json_string_at(description, "seen") : "none",
           human_seconds(job->seconds).text, command);
}

static bool remove_job(const char *root, const char *id)
{
    int error = run_dir_remove_job(root, id);
    if (error && error != ENOENT)
        log_message("cannot remove job %s: %s", id, strerror(error));
    else
        log_message("removed dead job %s", id);
    return !error || error == ENOENT;
}

/* Returns whether all went well. */
static bool visit(struct jobs_options options, const char *root, const char *id, json_t *jobs)
{
    struct live_job job;
    if (!chosen_job_open_or_skip(root, id, &job))
        return true;
    bool is_doomed = options.clean && job.state == JOB_DEAD;
    if (!is_doomed) {
        json_t *description = describe(&job);
        chosen_job_tell_faults(&job);
        if (!options.json)
            print_row(&job, description, json_array_size(jobs) == 0);
        json_array_append_new(jobs, description);
    }
    live_job_close(&job);
    return !is_doomed || remove_job(root, id);
}

int jobs_main(int argc, char **argv)
{
    struct jobs_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    char root[PATH_MAX];
    json_t *ids = chosen_job_list(root), *jobs = json_array(), *id;
    bool ok = true;
    size_t index;
    json_array_foreach(ids, index, id)
        ok = visit(options, root, json_string_value(id), jobs) && ok;
    if (options.json)
        command_print_json(json_pack("{s:s, s:O}", "schema", "pvarium-jobs/1", "jobs", jobs));
    else if (json_array_size(jobs) == 0 && !options.clean)
        log_message("no jobs in %.1000s", root);
    json_decref(jobs);
    json_decref(ids);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
