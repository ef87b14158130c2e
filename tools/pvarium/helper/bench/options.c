#include "pvarium/helper/bench/options.h"

#include "common/log.h"
#include "common/value.h"
#include "pvarium/command.h"

#include <stdlib.h>

enum {
    OPTION_JSON = 256,
    OPTION_QUIET,
    OPTION_LIKE,
    OPTION_TYPE,
    OPTION_OP,
    OPTION_SIZES,
    OPTION_ROOTS,
    OPTION_REPETITIONS,
    OPTION_EXCLUDE
};

enum {
    MOST_REPETITIONS = 10000,
    MOST_IN_LIST = 32
};

const char *const bench_type_names[] = {"double", "int", NULL};
const char *const bench_op_names[] = {"sum", "product", "max", NULL};

static unsigned parse_word(const char *option, const char *text, const char *const *names)
{
    char legal[64];
    struct text list = TEXT_IN(legal);
    for (unsigned i = 0; names[i]; i++) {
        if (value_is_word(text, names[i]))
            return i;
        text_append(&list, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    command_fail(EXIT_USAGE, "%s takes %s, not '%s'", option, legal, text);
}

static void parse_list(const char *option, const char *text, const char *example,
                       struct rangeset *set)
{
    if (!rangeset_add_text(set, text))
        command_fail(EXIT_USAGE, "%s takes a list such as %s, not '%s'", option, example, text);
}

static void parse_short_list(const char *option, const char *text, const char *example,
                             struct rangeset *set)
{
    parse_list(option, text, example, set);
    if (set->count == 0 || rangeset_size(set) > MOST_IN_LIST)
        command_fail(EXIT_USAGE, "%s takes 1 to %d numbers, not '%s'", option, MOST_IN_LIST, text);
}

static int parse_repetitions(const char *text)
{
    int count;
    if (!value_parse_int(text, &count) || count < 1 || count > MOST_REPETITIONS)
        command_fail(EXIT_USAGE, "--repetitions takes a whole number from 1 to %d, not '%s'",
                     MOST_REPETITIONS, text);
    return count;
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct bench_options *options = state->input;
    if (key == OPTION_JSON)
        options->json = true;
    else if (key == OPTION_QUIET)
        options->quiet = true;
    else if (key == OPTION_LIKE)
        options->like = argument;
    else if (key == 'o')
        options->output = argument;
    else if (key == OPTION_TYPE)
        options->type = parse_word("--type", argument, bench_type_names);
    else if (key == OPTION_OP)
        options->op = parse_word("--op", argument, bench_op_names);
    else if (key == OPTION_SIZES)
        parse_short_list("--sizes", argument, "1,100000", &options->sizes);
    else if (key == OPTION_ROOTS)
        parse_short_list("--roots", argument, "0,1,8", &options->roots);
    else if (key == OPTION_REPETITIONS)
        options->repetitions = parse_repetitions(argument);
    else if (key == OPTION_EXCLUDE)
        parse_list("--exclude", argument, "0,4-7", &options->excluded);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"like", OPTION_LIKE, "FILE", 0,
             "time the collectives that cost the job of that dump most, and predict the gain", 0},
            {"output", 'o', "RULES", 0,
             "with --like, write the winners as rules for PVARIUM_COLL_RULES", 0},
            {"json", OPTION_JSON, NULL, 0, "print JSON", 0},
            {"quiet", OPTION_QUIET, NULL, 0, "show no progress", 0},
            {"type", OPTION_TYPE, "TYPE", 0, "double (the default) or int", 0},
            {"op", OPTION_OP, "OP", 0, "sum (the default), product or max", 0},
            {"sizes", OPTION_SIZES, "LIST", 0, "numbers of elements; by default 1,100000", 0},
            {"roots", OPTION_ROOTS, "LIST", 0,
             "numbered among the ranks that take part; by default 0,1,8, where they exist", 0},
            {"repetitions", OPTION_REPETITIONS, "N", 0,
             "timings of each case; by default 15, or 3 with more ranks than cores", 0},
            {"exclude", OPTION_EXCLUDE, "RANKS", 0, "leave these ranks out, as in 0,4-7", 0},
            {0},
        },
    .parser = parse_option,
    .doc = "Time the MPI library's Barrier, Bcast, Reduce and Allreduce beside each of pvarium's "
           "algorithms, check their results, and print the settings that won.\v"
           "Examples:\n"
           "  mpiexec -n 16 pvarium bench --like job.json -o job.rules\n"
           "  mpiexec -n 17 pvarium bench --exclude 0 --type int --sizes 1,1000",
};

void bench_parse_options(int argc, char **argv, struct bench_options *options)
{
    *options = (struct bench_options){0};
    command_parse(&parser, 0, argc, argv, options);
    if (options->output && !options->like)
        command_fail(EXIT_USAGE, "-o writes the rules for a job, so it needs --like");
    if (options->like && options->sizes.count + options->roots.count + options->excluded.count > 0)
        command_fail(EXIT_USAGE, "--like takes the sizes and the ranks from the dump, so it goes "
                                 "without --sizes, --roots and --exclude");
    /* As from 100,000 with its comma. */
    if (rangeset_contains(&options->sizes, 0))
        command_fail(EXIT_USAGE, "--sizes takes numbers from 1, with commas only between them");
    if (options->sizes.count == 0)
        memory_check(rangeset_add_text(&options->sizes, "1,100000"));
}

bool bench_fit_options(struct bench_options *options, int world_size)
{
    int ranks = world_size - rangeset_size(&options->excluded);
    if (rangeset_last(&options->excluded) >= world_size) {
        log_once_per_job("--exclude names rank %d, but the job's last is %d",
                         rangeset_last(&options->excluded), world_size - 1);
        return false;
    }
    if (ranks == 0) {
        log_once_per_job("--exclude leaves no rank");
        return false;
    }
    if (rangeset_last(&options->roots) >= ranks) {
        log_once_per_job("--roots names %d, but the ranks that take part are numbered 0 to %d",
                         rangeset_last(&options->roots), ranks - 1);
        return false;
    }
    const char *roots = ranks > 8 ? "0,1,8" : ranks > 1 ? "0,1" : "0";
    if (options->roots.count == 0)
        memory_check(rangeset_add_text(&options->roots, roots));
    return true;
}

void bench_clear_options(struct bench_options *options)
{
    rangeset_clear(&options->sizes);
    rangeset_clear(&options->roots);
    rangeset_clear(&options->excluded);
}
