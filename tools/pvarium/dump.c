#include "modules/dims/dims.h"
#include "pvarium/command.h"
#include "pvarium/job_options.h"
#include "pvarium/launch.h"
#include "pvarium/refusal.h"
#include "pvarium/subcommands.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_DIMS = 256
};

struct dump_options {
    struct job_options job;
    char **numbers; /* NNODES and NDIMS of each grid */
    int number_count;
};

static void add_grid(struct dump_options *options, char *argument)
{
    if (!strchr(argument, ','))
        command_fail(EXIT_USAGE, "--dims takes NNODES,NDIMS, not '%s'", argument);
    char *nnodes_text = strsep(&argument, ",");
    int nnodes = command_parse_count("NNODES", nnodes_text, INT_MAX);
    int ndims = command_parse_count("NDIMS", argument, COMMAND_MOST_DIMENSIONS);

    /* All entries are free, so one of them decides as well as any number would. */
    enum dims_fault fault = dims_pose(nnodes, ndims > 0, &(int){0}, &(struct dims_problem){0});
    if (fault != DIMS_OK)
        command_fail(EXIT_USAGE, "--dims %d,%d: %s", nnodes, ndims, dims_fault_text(fault));
    options->numbers[options->number_count++] = nnodes_text;
    options->numbers[options->number_count++] = argument;
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct dump_options *options = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &options->job;
    else if (key == OPTION_DIMS)
        add_grid(options, argument);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"dims", OPTION_DIMS, "NNODES,NDIMS", 0,
             "call MPI_Dims_create on every rank first; repeatable", 0},
            {0},
        },
    .parser = parse_option,
    .doc =
        "Start MPI, connect all hosts, and dump every variable and the connection map, by default "
        "to standard output.\v"
        "Example:\n"
        "  mpiexec -n 4 pvarium dump --dims 5040,3 -o cluster.json",
    .children = (const struct argp_child[]){{.argp = &job_options_parser}, {0}},
};

int dump_main(int argc, char **argv)
{
    refusal_ends_job();
    struct dump_options options = {
        .numbers = memory_require(calloc(2 * (size_t)argc, sizeof *options.numbers))};
    command_parse(&parser, 0, argc, argv, &options);
    /* Before the options, so that --set has the last word. */
    command_set_variable("PVARIUM_DUMP_ALL", "true");
    command_set_variable("PVARIUM_MAP", "probe");
    command_set_variable("PVARIUM_QUIET", options.job.output ? "false" : "true");
    job_options_apply(&options.job, "-");
    launch_helper("job", options.number_count, options.numbers);
}
