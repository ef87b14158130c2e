#include "pvarium/helper/bench/report.h"

#include "common/text.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/helper/bench/timings.h"

#include <math.h>
#include <stdio.h>

struct results {
    const struct bench_options *options;
    const struct bench_group *group;
    const struct bench_cases *cases;
};

static double speedup(const struct results *results, const struct bench_case *timed)
{
    const struct bench_case *mpis = timed;
    while (mpis->algorithm != ALGORITHM_HOST)
        mpis--;
    return timings_median(results->options, mpis) / timings_median(results->options, timed);
}

/* The sums of the logarithms of an algorithm's medians, with the noise taken off and added. */
struct cost {
    bool is_sound; /* it has run, and was never wrong */
    double least, most;
};

static struct cost cost_of(const struct results *results, enum collective collective,
                           enum algorithm algorithm)
{
    struct cost cost = {0};
    bool was_wrong = false;
    for (int i = 0; i < results->cases->count; i++) {
        const struct bench_case *timed = &results->cases->items[i];
        if (timed->collective != collective || timed->algorithm != algorithm)
            continue;
        was_wrong |= timed->is_wrong;
        cost.is_sound = !was_wrong;
        cost.least += log(fmax(
            timings_median(results->options, timed) - timings_noise(results->options, timed), 0));
        cost.most +=
            log(timings_median(results->options, timed) + timings_noise(results->options, timed));
    }
    return cost;
}

/* From the MPI library's on, each takes the place of the last only if it is faster by more than the
 * noise, by the geometric mean over sizes and roots. NULL if all were wrong. */
static const char *winner(const struct results *results, enum collective collective)
{
    const char *best = NULL;
    struct cost of_best = {0};
    for (enum algorithm algorithm = 0; algorithm < ALGORITHMS; algorithm++) {
        struct cost cost = cost_of(results, collective, algorithm);
        if (cost.is_sound && (!best || cost.most < of_best.least)) {
            best = algorithm_names[algorithm];
            of_best = cost;
        }
    }
    return best;
}

static void print_column(int width, int number)
{
    if (number == BENCH_NONE)
        printf(" %*s", width, "-");
    else
        printf(" %*d", width, number);
}

static void print_row(const struct results *results, const struct bench_case *timed)
{
    if (timed->algorithm == ALGORITHM_HOST)
        putchar('\n');
    printf("%-10s", collective_names[timed->collective].function);
    print_column(10, timed->elements);
    print_column(5, timed->root);
    printf("  %-15s %12.3f %6.0f%% %7.2fx%s\n", algorithm_names[timed->algorithm],
           timings_median(results->options, timed) * 1e6,
           100 * timings_spread(results->options, timed) / timings_median(results->options, timed),
           speedup(results, timed), timed->is_wrong ? "  WRONG" : "");
}

static void print_table(const struct results *results)
{
    const struct bench_options *options = results->options;
    const struct bench_group *group = results->group;
    printf(RUNTIME_MPI_NAME ", %d rank%s on %d node%s, %s of %s, %d repetition%s\n\n", group->ranks,
           text_plural((size_t)group->ranks), group->nodes, text_plural((size_t)group->nodes),
           bench_op_names[options->op], bench_type_names[options->type], options->repetitions,
           text_plural((size_t)options->repetitions));
    printf("%-10s %10s %5s  %-15s %12s %7s %8s", "Collective", "Elements", "Root", "Algorithm",
           "Median, us", "Spread", "Speedup");
    for (int i = 0; i < results->cases->count; i++)
        print_row(results, &results->cases->items[i]);

    puts("\n# The settings that won. Every rank needs the same.");
    for (enum collective collective = 0; (int)collective < BENCH_COLLECTIVES; collective++) {
        const char *best = winner(results, collective);
        if (best)
            printf("export %s=%s%s\n", collective_names[collective].cvar, best,
                   best == algorithm_names[ALGORITHM_HOST]
                       ? "  # nothing beat it by more than the noise"
                       : "");
    }
}

static json_t *number_or_null(int number)
{
    return number == BENCH_NONE ? json_null() : json_integer(number);
}

static json_t *case_to_json(const struct results *results, const struct bench_case *timed)
{
    json_t *object = json_object();
    json_object_set_new(object, "collective",
                        json_string(collective_names[timed->collective].name));
    json_object_set_new(object, "elements", number_or_null(timed->elements));
    json_object_set_new(object, "root", number_or_null(timed->root));
    json_object_set_new(object, "algorithm", json_string(algorithm_names[timed->algorithm]));
    json_object_set_new(object, "correct", json_boolean(!timed->is_wrong));
    json_object_set_new(object, "calls", json_integer(timed->calls));
    json_object_set_new(object, "median_seconds",
                        json_from_double(timings_median(results->options, timed)));
    json_object_set_new(object, "spread_seconds",
                        json_from_double(timings_spread(results->options, timed)));
    json_object_set_new(object, "min_seconds",
                        json_from_double(timings_quantile(results->options, timed, 0)));
    json_object_set_new(object, "max_seconds",
                        json_from_double(timings_quantile(results->options, timed, 1)));
    json_object_set_new(object, "speedup", json_from_double(speedup(results, timed)));
    return object;
}

static void print_json(const struct results *results)
{
    const struct bench_options *options = results->options;
    json_t *cases = json_array(), *settings = json_object(), *root = json_object();
    for (int i = 0; i < results->cases->count; i++)
        json_array_append_new(cases, case_to_json(results, &results->cases->items[i]));
    for (enum collective collective = 0; (int)collective < BENCH_COLLECTIVES; collective++) {
        const char *best = winner(results, collective);
        if (best)
            json_object_set_new(settings, collective_names[collective].cvar, json_string(best));
    }
    json_object_set_new(root, "schema", json_string("pvarium-bench/1"));
    json_object_set_new(root, "mpi", json_string(RUNTIME_MPI_NAME));
    json_object_set_new(root, "ranks", json_integer(results->group->ranks));
    json_object_set_new(root, "nodes", json_integer(results->group->nodes));
    json_object_set_new(root, "short_of_cores", json_boolean(results->group->is_short_of_cores));
    json_object_set_new(root, "excluded", json_from_rangeset(&options->excluded));
    json_object_set_new(root, "type", json_string(bench_type_names[options->type]));
    json_object_set_new(root, "op", json_string(bench_op_names[options->op]));
    json_object_set_new(root, "repetitions", json_integer(options->repetitions));
    json_object_set_new(root, "cases", cases);
    json_object_set_new(root, "settings", settings);
    command_print_json(root);
}

void bench_report(const struct bench_options *options, const struct bench_group *group,
                  const struct bench_cases *cases)
{
    (options->json ? print_json : print_table)(&(struct results){options, group, cases});
}
