#include "views/report/report.h"

#include "common/nearest.h"
#include "profile/dump/json_values.h"
#include "profile/dump/rows.h"
#include "pvarium/command.h"
#include "pvarium/dump_input.h"
#include "pvarium/page_output.h"
#include "pvarium/subcommands.h"
#include "views/report/page.h"
#include "views/report/stretch.h"
#include "views/report/terminal.h"

enum {
    OPTION_HTML = 256,
    OPTION_JSON,
    OPTION_ALL,
    OPTION_REGION,
    OPTION_SINCE
};

struct report_options {
    const char *path, *page, *region, *since;
    bool shows_all, is_json;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct report_options *options = state->input;
    switch (key) {
    case OPTION_HTML:
        page_output_check(options->page = argument);
        return 0;
    case OPTION_JSON:
        options->is_json = true;
        return 0;
    case OPTION_ALL:
        options->shows_all = true;
        return 0;
    case OPTION_REGION:
        options->region = argument;
        return 0;
    case OPTION_SINCE:
        options->since = argument;
        return 0;
    default:
        return dump_input_parse(key, argument, state, &options->path);
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"json", OPTION_JSON, NULL, 0, "print the verdict and the findings as JSON", 0},
            {"all", OPTION_ALL, NULL, 0, "show every row of every table", 0},
            {"region", OPTION_REGION, "NAME", 0, "report that region of the program alone", 0},
            {"since", OPTION_SINCE, "SNAPSHOT", 0, "report only what came after that snapshot", 0},
            {"html", OPTION_HTML, "OUT", 0,
             "write one self-contained page with charts to OUT, or - for standard output", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "FILE",
    .doc = "Say why the job of a dump is slow, what is to be gained, and where its time and "
           "messages went.\v"
           "Examples:\n"
           "  pvarium report job.json\n"
           "  pvarium report --html job.html job.json\n"
           "  pvarium snapshot | pvarium report -\n"
           "  pvarium snapshot | pvarium report --since earlier.json -",
};

static void take_stretch(const struct report_options *options, struct dump *dump)
{
    struct dump earlier;
    char reason[256];
    dump_input_read(options->since, DUMP_NEEDS_JOB, &earlier);
    if (!stretch_between(&earlier, dump, &TEXT_IN(reason)))
        command_fail(EXIT_FAILURE, "cannot report since %.1000s: %s", options->since, reason);
    dump_clear(&earlier);
}

static const json_t *find_region(const struct dump *dump, const char *name)
{
    const json_t *regions = json_object_get(dump->root, "regions"),
                 *region = rows_find(regions, name);
    if (region)
        return region;
    struct nearest nearest = {.typed = name};
    size_t index;
    json_array_foreach(regions, index, region)
        nearest_offer(&nearest, json_string_at(region, "name"));
    if (json_array_size(regions) == 0)
        command_fail(EXIT_FAILURE,
                     "no region '%.200s': the %s has none. pvarium_region_begin marks one", name,
                     dump->since > 0 ? "stretch" : "dump");
    command_fail(EXIT_FAILURE, "no region '%.200s': did you mean '%.200s'?", name, nearest.name);
}

int report_main(int argc, char **argv)
{
    struct report_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    if (options.is_json && options.page)
        command_fail(EXIT_USAGE, "give either --json or --html");
    struct dump dump;
    dump_input_read(options.path, DUMP_NEEDS_JOB, &dump);
    if (options.since)
        take_stretch(&options, &dump);
    if (options.region)
        dump.region = find_region(&dump, options.region);
    if (options.page) {
        page_output_write(page_data_of(&dump, options.shows_all), options.page);
    } else if (options.is_json) {
        command_print_json(report_as_json(&dump, options.shows_all));
    } else {
        json_t *digest = report_digest(&dump, options.shows_all);
        terminal_print_report(digest, stdout);
        json_decref(digest);
    }
    dump_clear(&dump);
    return EXIT_SUCCESS;
}
