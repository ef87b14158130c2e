#include "pvarium/cvar_check.h"

#include "common/value.h"
#include "mpi/quirks.h"
#include "mpit/registry/labels.h"
#include "profile/dump/variables.h"
#include "pvarium/command.h"

#include <limits.h>
#include <math.h>

struct assignment assignment_parse(const char *what, const char *argument)
{
    struct assignment assignment = {.value = strchr(argument, '=')};
    if (!assignment.value || sscanf(argument, " %255[^= \t]", assignment.name) != 1)
        command_fail(EXIT_USAGE, "%s takes NAME=VALUE, not '%.200s'", what, argument);
    assignment.value++;
    return assignment;
}

struct trial {
    const char *mpi;
    const struct variable *cvar;
    const char *value, *type;
    bool is_pmpi;
    struct spelling spelling;
};

_Noreturn static void refuse(const struct trial *trial, const char *legal)
{
    command_fail(EXIT_USAGE, "%s cannot be '%.200s': it takes %s", trial->cvar->name, trial->value,
                 legal);
}

static void check_boolean(struct trial *trial)
{
    bool truth;
    if (!value_parse_boolean(trial->value, &truth))
        refuse(trial, VALUE_BOOLEAN_WORDS);
    text_append(&TEXT_IN(trial->spelling.number), "%d", truth);
}

static void check_choice(struct trial *trial, json_t *choices)
{
    char legal[1024];
    struct text text = TEXT_IN(legal);
    int number;
    bool is_number = trial->is_pmpi && value_parse_int(trial->value, &number);
    const char *name;
    json_t *choice;
    json_object_foreach(choices, name, choice) {
        if (value_is_word(trial->value, name) ||
            (is_number && number == json_integer_value(choice))) {
            text_append(&TEXT_IN(trial->spelling.word), "%s", name);
            text_append(&TEXT_IN(trial->spelling.number), "%lld", json_integer_value(choice));
            return;
        }
        text_append(&text, "%s%s", text.length > 0 ? ", " : "one of ", name);
    }
    refuse(trial, legal);
}

/* The provider's own sentence comes last. */
static const char *stated_range(const struct trial *trial)
{
    const char *range = "", *rest = trial->is_pmpi ? "" : trial->cvar->description;
    while ((rest = strstr(rest, LABEL_RANGE)))
        range = rest += strlen(LABEL_RANGE);
    return range;
}

static void check_signed(struct trial *trial, bool is_narrow)
{
    long long low = is_narrow ? INT_MIN : LLONG_MIN, high = is_narrow ? INT_MAX : LLONG_MAX, value;
    sscanf(stated_range(trial), "a whole number from %lld to %lld", &low, &high);
    struct pmpi_quirks quirks = pmpi_quirks_of(trial->mpi);
    int algorithms =
        pmpi_quirks_count_algorithms(&quirks, trial->cvar->name, trial->cvar->description);
    if (trial->is_pmpi && algorithms > 0)
        low = 0, high = algorithms - 1;
    if (value_parse_signed(trial->value, &value) && value >= low && value <= high) {
        text_append(&TEXT_IN(trial->spelling.number), "%lld", value);
        return;
    }
    char legal[96];
    snprintf(legal, sizeof legal, "a whole number from %lld to %lld", low, high);
    refuse(trial, legal);
}

static void check_unsigned(struct trial *trial, bool is_narrow)
{
    unsigned long long high = is_narrow ? UINT_MAX : ULLONG_MAX, value;
    if (value_parse_unsigned(trial->value, &value) && value <= high) {
        text_append(&TEXT_IN(trial->spelling.number), "%llu", value);
        return;
    }
    char legal[96];
    snprintf(legal, sizeof legal, "a whole number from 0 to %llu", high);
    refuse(trial, legal);
}

static void check_integer(struct trial *trial)
{
    bool is_all_digits = value_is_blank(trial->value + strspn(trial->value, " \t+-0123456789"));
    bool is_narrow = text_lists("int,unsigned,int32_t,uint32_t", trial->type, strlen(trial->type));
    if (!is_all_digits && trial->is_pmpi && pmpi_quirks_of(trial->mpi).integer_cvars_take_words)
        trial->spelling.is_for_mpi_to_judge = true;
    else if (trial->type[0] == 'u')
        check_unsigned(trial, is_narrow);
    else
        check_signed(trial, is_narrow);
}

static void check_double(struct trial *trial)
{
    double low = -INFINITY, high = INFINITY, value;
    char legal[96];
    struct text text = TEXT_IN(legal);
    text_append(&text, "a number");
    if (sscanf(stated_range(trial), "a number from %lf to %lf", &low, &high) == 2)
        text_append(&text, " from %.15g to %.15g", low, high);
    if (!value_parse_double(trial->value, &value) || !(value >= low && value <= high))
        refuse(trial, legal);
    text_append(&TEXT_IN(trial->spelling.number), "%.17g", value);
}

struct spelling cvar_check(const char *mpi, const struct variable *cvar, const char *value)
{
    struct trial trial = {.mpi = mpi,
                          .cvar = cvar,
                          .value = value,
                          .type = cvar->type,
                          .is_pmpi = provider_is_pmpi(cvar->provider)};
    if (strcmp(cvar->scope, "constant") == 0)
        command_fail(EXIT_USAGE, "%s is a constant", cvar->name);
    json_t *choices = json_from_choices(cvar);
    if (strcmp(trial.type, "bool") == 0 ||
        (json_object_size(choices) == 2 && json_object_get(choices, "false") &&
         json_object_get(choices, "true")))
        check_boolean(&trial);
    else if (json_object_size(choices) > 0)
        check_choice(&trial, choices);
    else if (strcmp(trial.type, "double") == 0)
        check_double(&trial);
    else if (strcmp(trial.type, "string") != 0 && strcmp(trial.type, "unknown") != 0)
        check_integer(&trial);
    json_decref(choices);
    if (!trial.spelling.word[0])
        text_append(&TEXT_IN(trial.spelling.word), "%s", trial.spelling.number);
    return trial.spelling;
}
