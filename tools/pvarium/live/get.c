#include "common/array.h"
#include "common/nearest.h"
#include "common/value.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/subcommands.h"
#include "views/live/live_dump.h"

enum {
    OPTION_JSON = 256
};

struct get_options {
    struct job_choice choice;
    bool json;
    const char *pattern;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct get_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->choice;
        return 0;
    case OPTION_JSON:
        options->json = true;
        return 0;
    case ARGP_KEY_ARG:
        if (options->pattern)
            argp_error(state, "give one name or pattern only, and quote its wildcards");
        options->pattern = argument;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a variable, or give a pattern");
        return EINVAL;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = (const struct argp_option[]){{"json", OPTION_JSON, NULL, 0, "print JSON", 0}, {0}},
    .parser = parse_option,
    .args_doc = "NAME|PATTERN",
    .doc = "Read pvars and cvars of a running job. PATTERN is a "
           "part of a name, or a whole name with the wildcards * ? [ ], in any letter case.\v"
           "Examples:\n"
           "  pvarium get total_bytes_sent\n"
           "  pvarium get --json 'mpi_allreduce_*'",
    .children = (const struct argp_child[]){{.argp = &job_choice_parser}, {0}},
};

/* A whole name means that variable alone, though it may be a part of others. */
static json_t *dump_matches(struct live_job *job, const char *pattern)
{
    struct nearest nearest = {.typed = pattern};
    live_job_offer_names(job, true, &nearest);
    struct live_selection selection = {
        .keeps_zeros = true,
        .takes = value_is_word(pattern, nearest.name) ? value_is_word : command_matches,
        .pattern = pattern};
    json_t *dump = live_dump(job, selection);
    chosen_job_tell_limits(job);
    if (json_array_size(json_object_get(dump, "pvars")) == 0 &&
        json_array_size(json_object_get(dump, "cvars")) == 0 &&
        json_array_size(json_object_get(dump, "unreadable")) == 0)
        command_fail(EXIT_FAILURE, "job %s has no variable that matches '%.200s'%s", job->id,
                     pattern, nearest_suggest(&nearest).text);
    return dump;
}

static void print_text(const char *text)
{
    char *copy = memory_require(strdup(text));
    text_disarm(copy);
    fputs(copy, stdout);
    free(copy);
}

static void print_ranks(const char *ranks, const json_t *value)
{
    printf("    rank%s %s: ", strpbrk(ranks, ",-") ? "s" : "", ranks);
    command_print_value(value);
    putchar('\n');
}

static void print_pvar(const json_t *pvar)
{
    static const char *const statistics[] = {"sum", "min", "max"};
    char heading[512];
    snprintf(heading, sizeof heading, "%s (%s, unit: %s)", json_string_at(pvar, "name"),
             json_string_at(pvar, "class"), json_string_at(pvar, "unit"));
    print_text(heading);
    for (int i = 0; i < ARRAY_LENGTH(statistics); i++) {
        const json_t *figure = json_object_get(pvar, statistics[i]);
        if (json_is_number(figure)) {
            printf("%s %s ", i == 0 ? ":" : ",", statistics[i]);
            command_print_value(figure);
        }
    }
    putchar('\n');
    const json_t *values = json_object_get(pvar, "per_rank");
    for (size_t first = 0, last = 0; first < json_array_size(values); first = ++last) {
        const json_t *value = json_array_get(values, first);
        while (json_equal(json_array_get(values, last + 1), value))
            last++;
        char ranks[48];
        snprintf(ranks, sizeof ranks, last > first ? "%zu-%zu" : "%zu", first, last);
        if (!json_is_null(value))
            print_ranks(ranks, value);
    }
}

static void print_cvar(const json_t *cvar)
{
    const json_t *groups = json_object_get(cvar, "differs"), *group;
    print_text(json_string_at(cvar, "name"));
    fputs(groups ? " differs" : " = ", stdout);
    if (!groups)
        command_print_value(json_object_get(cvar, "value"));
    putchar('\n');
    size_t index;
    json_array_foreach(groups, index, group)
        print_ranks(json_string_at(group, "ranks"), json_object_get(group, "value"));
}

static void print_unreadable(const json_t *item)
{
    char line[1024];
    snprintf(line, sizeof line, "%s is unreadable on ranks %s: %s", json_string_at(item, "name"),
             json_string_at(item, "ranks"), json_string_at(item, "reason"));
    print_text(line);
    putchar('\n');
}

int get_main(int argc, char **argv)
{
    static const struct {
        const char *key;
        void (*print)(const json_t *item);
    } sections[] = {{"pvars", print_pvar}, {"cvars", print_cvar}, {"unreadable", print_unreadable}};

    struct get_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    struct live_job job;
    chosen_job_open(&options.choice, &job);
    json_t *dump = dump_matches(&job, options.pattern);
    json_t *answer = json_pack("{s:s, s:s, s:i, s:o}", "schema", "pvarium-get/1", "job", job.id,
                               "ranks", job.facts.ranks, "seen", live_job_ranks_to_json(&job));
    for (int i = 0; i < ARRAY_LENGTH(sections); i++) {
        json_t *items = json_object_get(dump, sections[i].key), *item;
        json_object_set_new(answer, sections[i].key, json_incref(items));
        size_t index;
        if (!options.json)
            json_array_foreach(items, index, item)
                sections[i].print(item);
    }
    if (options.json)
        command_print_json(json_incref(answer));
    json_decref(answer);
    json_decref(dump);
    live_job_close(&job);
    return EXIT_SUCCESS;
}
