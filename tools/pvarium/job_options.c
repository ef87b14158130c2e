#include "pvarium/job_options.h"

#include "pvarium/command.h"
#include "pvarium/launch.h"
#include "util/array.h"
#include "util/outfile.h"
#include "util/outname.h"
#include "util/value.h"

#include <string.h>
#include <unistd.h>

enum {
    OPTION_SET = 256
};

static const struct argp_option option_table[] = {
    {"output", 'o', "FILE", 0,
     "write the dump to FILE, or to standard output for -; in FILE, %j is the job's id, %p the "
     "process id of rank 0 and %% a percent sign",
     0},
    {"set", OPTION_SET, "NAME=VALUE", 0, "set a cvar of pvarium or of the host MPI; repeatable", 0},
    {0},
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct job_options *options = state->input;
    if (key == 'o') {
        if (value_is_blank(argument))
            argp_error(state, "the output file needs a name");
        options->output = argument;
    } else if (key == OPTION_SET) {
        options->settings = memory_require(
            array_grow(options->settings, options->setting_count, sizeof *options->settings));
        options->settings[options->setting_count++] = argument;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

const struct argp job_options_parser = {.options = option_table, .parser = parse_option};

static void apply_settings(const struct job_options *options)
{
    if (options->setting_count == 0)
        return;
    FILE *answer = launch_ask_helper("check", options->setting_count, options->settings);
    char *assignment = NULL;
    size_t capacity = 0;
    while (getdelim(&assignment, &capacity, '\0', answer) > 0) {
        char *value = assignment;
        const char *name = strsep(&value, "=");
        command_set_variable(name, value);
    }
    free(assignment);
    fclose(answer);
}

/* MPICH's launcher lets the other ranks wait in MPI_Init forever for one that has exited. So a rank
 * that refuses, perhaps for a directory that only its host lacks, asks it to end the job. */
static void end_job(int status, void *unused)
{
    (void)unused;
    const char *pmi_fd = getenv("PMI_FD");
    int fd;
    if (!pmi_fd || !value_parse_int(pmi_fd, &fd))
        return;
    sleep(1); /* else the abort may overtake the message that says why */
    dprintf(fd, "cmd=abort exitcode=%d\n", status);
}

void job_options_apply(const struct job_options *options, const char *default_output)
{
    on_exit(end_job, NULL); /* success ends in an exec, which runs no handler */
    apply_settings(options);

    const char *output = options->output ? options->output : getenv("PVARIUM_OUTPUT");
    if (!output || value_is_blank(output))
        output = default_output;
    /* Every rank checks, though only rank 0 writes: else the others would start the program. */
    char anchored[PATH_MAX], path[PATH_MAX], shown[PATH_MAX];
    int error = outfile_anchor_name(output, anchored);
    if (!error)
        error = outfile_anchor(anchored, path);
    if (!error)
        error = outfile_check(path);
    if (error) {
        outname_expand(output, &TEXT_IN(shown));
        command_fail(EXIT_FAILURE, "cannot write %.1000s: %s", shown, strerror(error));
    }
    /* Rank 0 expands it: this may be another process, or lie outside the scheduler's step. */
    command_set_variable("PVARIUM_OUTPUT", anchored);
}
