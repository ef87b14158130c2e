#include "common/outname.h"
#include "common/value.h"
#include "pvarium/command.h"
#include "pvarium/job_options.h"
#include "pvarium/launch.h"
#include "pvarium/missed_dump.h"
#include "pvarium/refusal.h"
#include "pvarium/subcommands.h"

#include <stdlib.h>

enum {
    OPTION_ALL = 256,
    OPTION_NO_LIVE,
    OPTION_PROBE,
    OPTION_QUIET
};

struct run_options {
    struct job_options job;
    bool all, no_live, probe, quiet;
    char **program;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    struct run_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->job;
        return 0;
    case OPTION_ALL:
        options->all = true;
        return 0;
    case OPTION_NO_LIVE:
        options->no_live = true;
        return 0;
    case OPTION_PROBE:
        options->probe = true;
        return 0;
    case OPTION_QUIET:
        options->quiet = true;
        return 0;
    case ARGP_KEY_ARGS:
        options->program = state->argv + state->next;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the program to run");
        return EINVAL;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"all", OPTION_ALL, NULL, 0, "also dump the zero pvars of functions and algorithms", 0},
            {"no-live", OPTION_NO_LIVE, NULL, 0,
             "keep no live files, so that only MPI_Finalize gives a dump", 0},
            {"probe", OPTION_PROBE, NULL, 0, "connect all hosts first, for a full map", 0},
            {"quiet", OPTION_QUIET, NULL, 0, "print no summary", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "[--] PROGRAM [ARG]...",
    .doc =
        "Run an MPI program under pvarium and leave a dump, by default in pvarium.json. The exit "
        "status is the program's.\v"
        "Examples:\n"
        "  mpiexec -n 4 pvarium run -o job.json ./app\n"
        "  pvarium run --set PVARIUM_DIMS_VERBOSE=on mpiexec -n 4 ./app",
    .children = (const struct argp_child[]){{.argp = &job_options_parser}, {0}},
};

int run_main(int argc, char **argv)
{
    refusal_ends_job();
    struct run_options options = {0};
    command_parse(&parser, ARGP_IN_ORDER, argc, argv, &options);
    job_options_apply(&options.job, OUTNAME_DEFAULT);
    if (options.all)
        command_set_variable("PVARIUM_DUMP_ALL", "true");
    if (options.no_live)
        command_set_variable("PVARIUM_LIVE", "false");
    if (options.probe)
        command_set_variable("PVARIUM_MAP", "probe");
    if (options.quiet)
        command_set_variable("PVARIUM_QUIET", "true");
    missed_dump_explain(options.program[0]);
    launch_program(options.program);
}
