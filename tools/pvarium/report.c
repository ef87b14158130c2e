#include "views/report/report.h"

#include "pvarium/command.h"
#include "pvarium/dump_input.h"
#include "pvarium/page_output.h"
#include "pvarium/subcommands.h"
#include "views/report/page.h"
#include "views/report/terminal.h"

enum {
    OPTION_HTML = 256
};

struct report_options {
    const char *path, *page;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct report_options *options = state->input;
    if (key != OPTION_HTML)
        return dump_input_parse(key, argument, state, &options->path);
    page_output_check(options->page = argument);
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"html", OPTION_HTML, "OUT", 0,
             "write one self-contained page with charts to OUT, or - for standard output", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "FILE",
    .doc = "Say what may be wrong with the job of a dump, and where its time and messages went.\v"
           "Examples:\n"
           "  pvarium report job.json\n"
           "  pvarium report --html job.html job.json\n"
           "  pvarium snapshot | pvarium report -",
};

int report_main(int argc, char **argv)
{
    struct report_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    struct dump dump;
    dump_input_read(options.path, DUMP_NEEDS_JOB, &dump);
    if (options.page) {
        page_output_write(page_data_of(&dump), options.page);
    } else {
        json_t *digest = report_digest(&dump);
        terminal_print_report(digest, stdout);
        json_decref(digest);
    }
    dump_clear(&dump);
    return EXIT_SUCCESS;
}
