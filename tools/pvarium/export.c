#include "common/value.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/dump_input.h"
#include "pvarium/subcommands.h"
#include "views/export/csv.h"
#include "views/export/dump_metrics.h"

enum {
    OPTION_FORMAT = 256,
    OPTION_PEERS,
    OPTION_JOB
};

struct export_options {
    const char *path, *job;
    enum {
        FORMAT_UNNAMED,
        FORMAT_PROMETHEUS,
        FORMAT_CSV
    } format;
    bool peers;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct export_options *options = state->input;
    switch (key) {
    case OPTION_FORMAT:
        if (!value_is_word(argument, "prometheus") && !value_is_word(argument, "csv"))
            command_fail(EXIT_USAGE, "the format is prometheus or csv, not '%.200s'", argument);
        options->format = value_is_word(argument, "csv") ? FORMAT_CSV : FORMAT_PROMETHEUS;
        return 0;
    case OPTION_PEERS:
        options->peers = true;
        return 0;
    case OPTION_JOB:
        if (value_is_blank(argument))
            argp_error(state, "the job needs an id");
        options->job = argument;
        return 0;
    case ARGP_KEY_END:
        if (options->format == FORMAT_UNNAMED)
            argp_error(state, "choose --format prometheus or --format csv");
        if (options->format == FORMAT_CSV && (options->peers || options->job))
            argp_error(state, "--peers and --job are for --format prometheus");
        return 0;
    default:
        return dump_input_parse(key, argument, state, &options->path);
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"format", OPTION_FORMAT, "FORMAT", 0, "prometheus or csv", 0},
            {"peers", OPTION_PEERS, NULL, 0, "also the metrics whose number grows with the job", 0},
            {"job", OPTION_JOB, "ID", 0,
             "the label job_id, in place of the scheduler's id or the job's start", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "FILE",
    .doc = "Print the pvars of a dump as Prometheus metrics, or all its variables as a table with "
           "a row for each rank.\v"
           "Examples:\n"
           "  pvarium export --format prometheus --job 4711 job.json >job.prom\n"
           "  pvarium export --format csv job.json >job.csv",
};

static void print_metrics(const struct dump *dump, const struct export_options *options)
{
    struct metrics *metrics = memory_require(metrics_create());
    json_t *id = options->job ? json_from_bytes(options->job) : NULL;
    dump_metrics_add(metrics, dump, json_string_value(id), options->peers);
    memory_check(metrics_print(metrics, stdout) || ferror(stdout));
    json_decref(id);
    metrics_destroy(metrics);
}

int export_main(int argc, char **argv)
{
    struct export_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    struct dump dump;
    dump_input_read(options.path, DUMP_NEEDS_JOB, &dump);
    if (options.format == FORMAT_CSV)
        csv_print(&dump, stdout);
    else
        print_metrics(&dump, &options);
    dump_clear(&dump);
    return EXIT_SUCCESS;
}
