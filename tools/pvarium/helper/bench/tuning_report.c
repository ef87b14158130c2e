#include "pvarium/helper/bench/tuning_report.h"

#include "common/array.h"
#include "common/human.h"
#include "common/log.h"
#include "common/outfile.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"

#include <math.h>

enum {
    LONGEST_RULE = 128
};

static double gain_of(const struct tuning *tuning)
{
    double seconds = 0;
    ARRAY_FOR_EACH(tuned, tuning->items, tuning->count)
        seconds += tuned->gain_seconds;
    return seconds;
}

static bool continues(const struct rule *rule, const struct rule *next)
{
    return next->collective == rule->collective && next->algorithm == rule->algorithm &&
           next->ranks.least == rule->ranks.least && next->nodes.least == rule->nodes.least &&
           next->bytes.least - 1 == rule->bytes.most;
}

static int write_rules(const char *path, const struct tuning *tuning)
{
    char content[(MOST_WORKLOAD_CALLS + 2) * LONGEST_RULE];
    struct text text = TEXT_IN(content);
    text_append(&text,
                "# For " RULES_CVAR ", as measured on " RUNTIME_MPI_NAME ".\n" RULES_HEAD "\n");
    for (int i = 0; i < tuning->count;) {
        struct rule rule = tuning->items[i++].rule;
        while (i < tuning->count && continues(&rule, &tuning->items[i].rule))
            rule.bytes.most = tuning->items[i++].rule.bytes.most;
        rule_print(&rule, &text);
        text_append(&text, "\n");
    }
    return outfile_write(path, content, text.length);
}

static void print_table(const struct tuning *tuning)
{
    if (tuning->count == 0) {
        puts("The job made no collective call that pvarium has an algorithm for.");
        return;
    }
    printf("%-9s %5s %5s %9s %7s %9s  %-15s %9s %8s\n", "", "Ranks", "Nodes", "Size", "Calls",
           "MPI's", "Best", "Its time", "Gain");
    ARRAY_FOR_EACH(tuned, tuning->items, tuning->count)
        printf("%-9s %5d %5d %9s %7s %9s  %-15s %9s %8s\n",
               collective_names[tuned->rule.collective].function, (int)tuned->rule.ranks.least,
               (int)tuned->rule.nodes.least, human_bytes(tuned->bytes).text,
               human_count(round(tuned->calls)).text, human_seconds(tuned->host_seconds).text,
               algorithm_names[tuned->rule.algorithm], human_seconds(tuned->best_seconds).text,
               tuned->gain_seconds > 0 ? human_seconds(tuned->gain_seconds).text : "-");
    if (gain_of(tuning) > 0)
        printf("\nWith these algorithms the job should gain about %s of its %s.\n",
               human_seconds(gain_of(tuning)).text, human_seconds(tuning->job_seconds).text);
    else
        puts("\nNo algorithm would make the job faster by more than the noise.");
}

static void print_json(const struct tuning *tuning)
{
    json_t *cases = json_array();
    ARRAY_FOR_EACH(tuned, tuning->items, tuning->count)
        json_array_append_new(
            cases, json_pack("{s:s, s:I, s:I, s:f, s:f, s:s, s:f, s:f, s:f}", "collective",
                             collective_names[tuned->rule.collective].name, "ranks",
                             (json_int_t)tuned->rule.ranks.least, "nodes",
                             (json_int_t)tuned->rule.nodes.least, "bytes", tuned->bytes, "calls",
                             tuned->calls, "algorithm", algorithm_names[tuned->rule.algorithm],
                             "host_seconds", tuned->host_seconds, "seconds", tuned->best_seconds,
                             "gain_seconds", tuned->gain_seconds));
    command_print_json(json_pack("{s:s, s:s, s:f, s:f, s:o}", "schema", "pvarium-tuning/1", "mpi",
                                 RUNTIME_MPI_NAME, "job_seconds", tuning->job_seconds,
                                 "gain_seconds", gain_of(tuning), "cases", cases));
}

int tuning_report(const struct bench_options *options, const struct tuning *tuning)
{
    (options->json ? print_json : print_table)(tuning);
    fflush(stdout);
    int error = options->output ? write_rules(options->output, tuning) : 0;
    if (error)
        log_message("cannot write %.1000s: %s", options->output, strerror(error));
    else if (options->output && !options->quiet && gain_of(tuning) > 0)
        log_message("wrote the rules. Apply them with " RULES_CVAR "=%.1000s", options->output);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
