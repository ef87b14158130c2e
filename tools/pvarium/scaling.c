#include "views/scaling/scaling.h"

#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/dump_input.h"
#include "pvarium/page_output.h"
#include "pvarium/subcommands.h"
#include "views/report/terminal.h"

enum {
    OPTION_JSON = 256,
    OPTION_WEAK,
    OPTION_HTML
};

struct scaling_options {
    char **paths;
    int count;
    const char *page;
    bool is_json, is_weak;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct scaling_options *options = state->input;
    switch (key) {
    case OPTION_JSON:
        options->is_json = true;
        return 0;
    case OPTION_WEAK:
        options->is_weak = true;
        return 0;
    case OPTION_HTML:
        page_output_check(options->page = argument);
        return 0;
    case ARGP_KEY_ARGS:
        options->paths = state->argv + state->next;
        options->count = state->argc - state->next;
        return 0;
    case ARGP_KEY_END:
        if (options->count < 2)
            argp_error(state, "name at least two dumps");
        else if (options->is_json && options->page)
            argp_error(state, "give either --json or --html");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"json", OPTION_JSON, NULL, 0, "print the figures as JSON", 0},
            {"weak", OPTION_WEAK, NULL, 0, "the problem grows with the ranks", 0},
            {"html", OPTION_HTML, "OUT", 0,
             "write a page with a plot to OUT, or - for standard output", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "FILE...",
    .doc =
        "Show speedup and efficiencies against the number of ranks, and the call sites that grow "
        "fastest. Without --weak, all runs solve the same problem.\v"
        "Example:\n"
        "  pvarium scaling 4.json 16.json 64.json",
};

static json_t *read_run(const char *path)
{
    struct dump dump;
    dump_input_read(path, DUMP_NEEDS_FIGURES, &dump);
    if (!dump_is_complete(&dump) || json_number_at(dump.job, "wall_seconds") <= 0)
        command_fail(EXIT_FAILURE,
                     "%.1000s is not the dump of a whole run, so its time cannot be compared",
                     path);
    json_t *run = scaling_take_run(&dump, path);
    dump_clear(&dump);
    return run;
}

int scaling_main(int argc, char **argv)
{
    struct scaling_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    json_t *runs = json_array();
    for (int i = 0; i < options.count; i++)
        json_array_append_new(runs, read_run(options.paths[i]));
    json_t *study = scaling_study(runs, options.is_weak), *digest = scaling_digest(study);
    if (options.is_json) {
        command_print_json(json_incref(study));
    } else if (options.page) {
        json_object_set_new(digest, "title", json_sprintf("Scaling over %d runs", options.count));
        json_object_set(digest, "scaling", runs);
        page_output_write(json_incref(digest), options.page);
    } else {
        terminal_print_sections(digest, stdout);
    }
    json_decref(digest);
    json_decref(study);
    return EXIT_SUCCESS;
}
