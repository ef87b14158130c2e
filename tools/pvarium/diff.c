#include "views/report/diff.h"

#include "common/array.h"
#include "pvarium/command.h"
#include "pvarium/diff_limits.h"
#include "pvarium/dump_input.h"
#include "pvarium/subcommands.h"
#include "views/report/diff_digest.h"
#include "views/report/terminal.h"

enum {
    OPTION_JSON = 256,
    OPTION_ALL,
    OPTION_FAIL_ABOVE
};

struct diff_options {
    const char *paths[2];
    bool json, all;
    struct diff_limit *limits;
    int limit_count;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct diff_options *options = state->input;
    switch (key) {
    case OPTION_JSON:
        options->json = true;
        return 0;
    case OPTION_ALL:
        options->all = true;
        return 0;
    case OPTION_FAIL_ABOVE:
        options->limits = memory_require(
            array_grow(options->limits, options->limit_count, sizeof *options->limits));
        options->limits[options->limit_count++] = diff_limit_parse(argument);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num < 2)
            options->paths[state->arg_num] = argument;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num != 2)
            argp_error(state, "name two dumps, the earlier one first");
        else if (strcmp(options->paths[0], "-") == 0 && strcmp(options->paths[1], "-") == 0)
            argp_error(state, "only one dump can come from standard input");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"json", OPTION_JSON, NULL, 0, "print every change as JSON", 0},
            {"all", OPTION_ALL, NULL, 0, "print every change, not only the largest", 0},
            {"fail-above", OPTION_FAIL_ABOVE, "NAME=PERCENT", 0,
             "exit with 1 if that pvar, or " DIFF_WALL_TIME
             ", rose by more; it may have wildcards, and be repeated",
             0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "BEFORE AFTER",
    .doc = "Say what changed between two dumps: the MPI, cvars, transports and pvars. Jobs of "
           "different sizes are compared per rank.\v"
           "Examples:\n"
           "  pvarium diff good.json bad.json\n"
           "  pvarium diff --fail-above total_bytes_sent=5 main.json branch.json",
};

int diff_main(int argc, char **argv)
{
    struct diff_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    struct dump before, after;
    dump_input_read(options.paths[0], DUMP_NEEDS_JOB, &before);
    dump_input_read(options.paths[1], DUMP_NEEDS_JOB, &after);
    json_t *verdicts = diff_limits_judge(options.limits, options.limit_count, &before, &after);
    json_t *diff = diff_of(&before, &after);
    json_object_set_new(diff, "limits", verdicts);
    if (options.json) {
        command_print_json(json_incref(diff));
    } else {
        json_t *digest = diff_digest(diff, &before, &after, options.all);
        terminal_print_sections(digest, stdout);
        json_decref(digest);
    }
    command_finish(EXIT_SUCCESS); /* so that the verdicts come last */
    bool has_failed = diff_limits_tell(verdicts);
    json_decref(diff);
    dump_clear(&before);
    dump_clear(&after);
    for (int i = 0; i < options.limit_count; i++)
        free(options.limits[i].pattern);
    free(options.limits);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
