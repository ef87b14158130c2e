#include "mpit/client/reading.h"
#include "profile/dump/json_values.h"
#include "profile/dump/variables.h"
#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPTION_JSON = 256,
    TEXT_WIDTH = 76
};

struct list_options {
    bool json;
    const char *pattern;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct list_options *options = state->input;
    if (key == OPTION_JSON)
        options->json = true;
    else if (key == ARGP_KEY_ARG && !options->pattern)
        options->pattern = argument;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options = (const struct argp_option[]){{"json", OPTION_JSON, NULL, 0, "print JSON", 0}, {0}},
    .parser = parse_option,
    .args_doc = "[PATTERN]",
    .doc = "List the pvars and cvars of pvarium and of the MPI library, without starting a job. "
           "PATTERN "
           "is a part of a name, or a whole name with the wildcards * ? [ ], in any letter case.\v"
           "Example:\n"
           "  pvarium list 'dims_*'",
};

static json_t *describe(const struct described *described)
{
    json_t *item = json_from_variable(&described->variable),
           *choices = json_from_choices(&described->variable);
    if (choices)
        json_object_set_new(item, "choices", choices);
    if (!described->info.is_cvar) {
        json_object_set_new(item, "continuous", json_boolean(described->is_continuous));
        return item;
    }
    struct buffer encoded = {0};
    client_read_cvar(described, &encoded);
    memory_check(!encoded.has_failed);
    struct reading reading = reading_of(buffer_bytes(&encoded));
    if (reading.form == FORM_ABSENT)
        json_set_text(item, "error", "it has been withdrawn");
    else
        json_object_set_new(item, reading.form == FORM_ERROR ? "error" : "value",
                            json_from_reading(reading, true));
    buffer_clear(&encoded);
    return item;
}

static json_t *describe_matches(enum variable_kind kind, const char *pattern)
{
    json_t *items = json_array();
    for (int index = 0, count = catalog_count(kind); index < count; index++) {
        struct described variable;
        if (!catalog_describe(kind, index, &variable))
            continue;
        if (!pattern || command_matches(pattern, variable.variable.name))
            json_array_append_new(items, describe(&variable));
        described_clear(&variable);
    }
    return items;
}

static void print_wrapped(const char *line)
{
    while (*line) {
        size_t length = strlen(line);
        const char *space = length > TEXT_WIDTH ? memrchr(line, ' ', TEXT_WIDTH + 1) : NULL;
        if (space)
            length = (size_t)(space - line);
        printf("    %.*s\n", (int)length, line);
        line += length + strspn(line + length, " ");
    }
}

static void print_description(const json_t *item)
{
    char *description = memory_require(strdup(json_string_at(item, "description")));
    for (char *rest = description, *line; (line = strsep(&rest, "\n"));) {
        text_disarm(line);
        print_wrapped(line);
    }
    free(description);
}

static void print_pvar(const json_t *pvar)
{
    printf("pvar %s (%s, %s, unit: %s)\n", json_string_at(pvar, "name"),
           json_string_at(pvar, "class"), json_string_at(pvar, "type"),
           json_string_at(pvar, "unit"));
    print_description(pvar);
}

static void print_choices(json_t *choices)
{
    char line[1024];
    struct text text = TEXT_IN(line);
    const char *name;
    json_t *number;
    json_object_foreach(choices, name, number)
        text_append(&text, "%s%s", text.length > 0 ? ", " : "Values: ", name);
    if (text.length == 0)
        return;
    text_disarm(line);
    print_wrapped(line);
}

static void print_cvar(const json_t *cvar)
{
    const json_t *value = json_object_get(cvar, "value");
    printf("cvar %s = ", json_string_at(cvar, "name"));
    if (value)
        command_print_value(value);
    else
        printf("unreadable: %s", json_string_at(cvar, "error"));
    printf(" (%s, %s)\n", json_string_at(cvar, "scope"), json_string_at(cvar, "type"));
    print_description(cvar);
    print_choices(json_object_get(cvar, "choices"));
}

int list_main(int argc, char **argv)
{
    struct list_options options = {0};
    command_parse(&parser, 0, argc, argv, &options);
    helper_open_mpit();
    json_t *pvars = describe_matches(VARIABLE_PVAR, options.pattern);
    json_t *cvars = describe_matches(VARIABLE_CVAR, options.pattern);
    if (options.pattern && json_array_size(pvars) + json_array_size(cvars) == 0) {
        struct nearest nearest = {.typed = options.pattern};
        helper_offer_names(&nearest, VARIABLE_PVAR);
        helper_offer_names(&nearest, VARIABLE_CVAR);
        command_fail(EXIT_FAILURE, "no variable matches '%s'%s", options.pattern,
                     nearest_suggest(&nearest).text);
    }

    if (options.json) {
        command_print_json(json_pack("{s:s, s:O, s:O}", "schema", "pvarium-list/1", "pvars", pvars,
                                     "cvars", cvars));
    } else {
        size_t index;
        const json_t *item;
        json_array_foreach(pvars, index, item)
            print_pvar(item);
        json_array_foreach(cvars, index, item)
            print_cvar(item);
    }
    json_decref(pvars);
    json_decref(cvars);
    PMPI_T_finalize();
    return EXIT_SUCCESS;
}
