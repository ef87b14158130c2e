#include "views/report/report.h"

#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/value.h"
#include "pvarium/command.h"
#include "pvarium/dump_input.h"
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
    if (value_is_blank(argument))
        argp_error(state, "the page needs a name");
    options->page = argument;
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

static void write_page(const struct dump *dump, const char *path)
{
    char *page = NULL;
    size_t size = 0;
    FILE *stream = memory_require(open_memstream(&page, &size));
    page_print(dump, stream);
    memory_check(!ferror(stream) && fclose(stream) == 0);
    int error = outfile_write(path, page, size);
    if (error)
        command_fail(EXIT_FAILURE, "cannot write %.1000s: %s", path, strerror(error));
    free(page);
}

int report_main(int argc, char **argv)
{
    struct report_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    if (options.page && strcmp(options.page, "-") != 0 && older_dump_lies_at(options.page))
        command_fail(EXIT_USAGE,
                     "the page would replace the dump %.1000s: --html takes the name of the page",
                     options.page);
    struct dump dump;
    dump_input_read(options.path, DUMP_NEEDS_JOB, &dump);
    if (options.page) {
        write_page(&dump, options.page);
    } else {
        json_t *digest = report_digest(&dump);
        terminal_print_report(digest, stdout);
        json_decref(digest);
    }
    dump_clear(&dump);
    return EXIT_SUCCESS;
}
