#include "pvarium/job_options.h"

#include "common/array.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/outname.h"
#include "common/scheduler.h"
#include "common/value.h"
#include "config.h"
#include "modules/collectives/rules.h"
#include "pvarium/command.h"
#include "pvarium/launch.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum {
    OPTION_SET = 256
};

static const struct argp_option option_table[] = {
    {"output", 'o', "FILE", 0,
     "write the dump to FILE, or to standard output for -; in FILE, %j is the job's id, %p the "
     "process id of rank 0, %u the user, %e the program, %d the date and %% a percent sign; a name "
     "with .gz is compressed",
     0},
    {"set", OPTION_SET, "NAME=VALUE", 0, "set a cvar of pvarium or of the MPI library; repeatable",
     0},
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

/* MPICH's cvars all have one prefix, and Open MPI's are in lower case. */
static void prefer_runtime_for(const char *setting)
{
    const char *name = setting + strspn(setting, " \t");
    const char *abi =
        strncasecmp(name, "MPIR_CVAR_", strlen("MPIR_CVAR_")) == 0 ? "mpich"
        : islower((unsigned char)*name) && strncmp(name, "pvarium_", strlen("pvarium_")) != 0
            ? "openmpi"
            : NULL;
    if (abi && !text_begins_with(BUILT_RUNTIME, abi))
        launch_prefer_runtime(abi);
}

/* Returns whether one of them names the output. */
static bool apply_settings(const struct job_options *options)
{
    if (options->setting_count == 0)
        return false;
    for (int i = 0; i < options->setting_count; i++)
        prefer_runtime_for(options->settings[i]);
    FILE *answer = launch_ask_helper("check", options->setting_count, options->settings);
    char *assignment = NULL;
    size_t capacity = 0;
    bool names_output = false;
    while (getdelim(&assignment, &capacity, '\0', answer) > 0) {
        char *value = assignment;
        const char *name = strsep(&value, "=");
        command_set_variable(name, value);
        names_output |= strcmp(name, "PVARIUM_OUTPUT") == 0;
    }
    free(assignment);
    fclose(answer);
    return names_output;
}

/* A name that is not from the command line is worth no refusal: the dump can be saved elsewhere. */
static void prepare_output(const char *output, bool is_from_command_line)
{
    char path[PATH_MAX], shown[PATH_MAX];
    int error = outfile_anchor(output, path);
    /* Only the program knows what directories with a pattern will be called. */
    if (!error && is_from_command_line && !outname_has_pattern_in_directory(output))
        error = outfile_check(path);
    if (!error) {
        older_dump_set_aside(path);
    } else if (is_from_command_line) {
        outname_expand(output, &TEXT_IN(shown));
        command_fail(EXIT_FAILURE, "cannot write %.1000s: %s", shown, strerror(error));
    }
}

/* Only rank 0 reads them, perhaps after the program has changed its directory. All ranks take the
 * same name, or they would seem to differ. */
static void prepare_rules(void)
{
    const char *path = getenv(RULES_CVAR);
    if (!path || value_is_blank(path))
        return;
    static struct rules rules;
    char error[512], directory[PATH_MAX], absolute[2 * PATH_MAX];
    if (scheduler_rank() == 0 && !rules_read(path, &rules, &TEXT_IN(error)))
        command_fail(EXIT_USAGE, RULES_CVAR ": %s", error);
    if (*path == '/' || !getcwd(directory, sizeof directory))
        return;
    text_append(&TEXT_IN(absolute), "%s/%s", directory, path);
    command_set_variable(RULES_CVAR, absolute);
}

void job_options_apply(const struct job_options *options, const char *default_output)
{
    bool is_from_command_line = apply_settings(options) || options->output;
    const char *output = options->output ? options->output : getenv("PVARIUM_OUTPUT");
    if (!output || value_is_blank(output))
        output = default_output;
    prepare_rules();
    if (scheduler_rank() == 0)
        prepare_output(output, is_from_command_line);

    /* Rank 0 expands it: this may be another process, or lie outside the scheduler's step. */
    char anchored[PATH_MAX];
    command_set_variable("PVARIUM_OUTPUT",
                         outfile_anchor_name(output, anchored) == 0 ? anchored : output);
}
