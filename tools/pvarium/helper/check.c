/* Each check also respells the value, since Open MPI ignores an "On" and reads "010" as octal. */
#include "config.h"
#include "host/quirks.h"
#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/setting.h"
#include "pvarium/helper/tasks.h"
#include "registry/labels.h"
#include "util/value.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

_Noreturn static void refuse(const struct setting *setting, const char *legal)
{
    command_fail(EXIT_USAGE, "%s cannot be '%.200s': it takes %s", setting->name, setting->value,
                 legal);
}

static void check_choice(struct setting *setting, json_t *choices, bool numbers_too)
{
    char legal[1024];
    struct text text = TEXT_IN(legal);
    int number;
    bool is_number = numbers_too && value_parse_int(setting->value, &number);
    const char *name;
    json_t *choice;
    json_object_foreach(choices, name, choice) {
        if (value_is_word(setting->value, name) ||
            (is_number && number == json_integer_value(choice))) {
            text_append(&TEXT_IN(setting->respelt), "%s", name);
            return;
        }
        text_append(&text, "%s%s", text.length > 0 ? ", " : "one of ", name);
    }
    refuse(setting, legal);
}

static void check_integer(struct setting *setting, const struct datatype *type)
{
    bool is_narrow = type->size == sizeof(int);
    long long low = is_narrow ? INT_MIN : LLONG_MIN, signed_value;
    unsigned long long high = is_narrow ? UINT_MAX : ULLONG_MAX, unsigned_value;
    if (type->form == FORM_SIGNED)
        high /= 2;
    else
        low = 0;
    if (value_parse_unsigned(setting->value, &unsigned_value) && unsigned_value <= high) {
        text_append(&TEXT_IN(setting->respelt), "%llu", unsigned_value);
        return;
    }
    if (value_parse_signed(setting->value, &signed_value) && signed_value < 0 &&
        signed_value >= low) {
        text_append(&TEXT_IN(setting->respelt), "%lld", signed_value);
        return;
    }

    bool is_all_digits = value_is_blank(setting->value + strspn(setting->value, " \t+-0123456789"));
    if (!is_all_digits && host_quirks_of(HOST_MPI_NAME).integer_cvars_take_words)
        return;
    char legal[96];
    snprintf(legal, sizeof legal, "a whole number from %lld to %llu", low, high);
    refuse(setting, legal);
}

static void check_double(const struct setting *setting)
{
    if (!value_parse_double(setting->value, &(double){0}))
        refuse(setting, "a number");
}

static void check_value(struct setting *setting, const struct variable *cvar)
{
    json_t *choices = variable_choices(cvar);
    enum datatype_form form = cvar->type ? cvar->type->form : FORM_STRING;
    if (variable_is_boolean(cvar)) {
        bool truth;
        if (!value_parse_boolean(setting->value, &truth))
            refuse(setting, VALUE_BOOLEAN_WORDS);
        text_append(&TEXT_IN(setting->respelt), "%d", truth);
    } else if (json_object_size(choices) > 0) {
        check_choice(setting, choices, !setting->is_ours);
    } else if (form == FORM_SIGNED || form == FORM_UNSIGNED) {
        check_integer(setting, cvar->type);
    } else if (form == FORM_DOUBLE) {
        check_double(setting);
    }
    json_decref(choices);
}

/* Ours come first, so the last one tells. */
static bool has_host_cvars(void)
{
    struct variable last;
    if (!catalog_describe(VARIABLE_CVAR, catalog_count(VARIABLE_CVAR) - 1, &last))
        return true;
    bool is_hosts = strcmp(last.provider, HOST_PROVIDER) == 0;
    variable_clear(&last);
    return is_hosts;
}

static void check_setting(struct setting *setting)
{
    struct variable cvar;
    if (!catalog_find_cvar(setting->name, &cvar)) {
        if (!setting->is_ours && !has_host_cvars())
            command_fail(EXIT_USAGE,
                         "cannot look up %s: " HOST_MPI_NAME
                         " refuses one of its settings in the environment",
                         setting->name);
        struct nearest nearest = {.typed = setting->name};
        helper_offer_names(&nearest, VARIABLE_CVAR);
        command_fail(EXIT_USAGE, "no cvar %s: did you mean %s?", setting->name, nearest.name);
    }
    setting->is_ours = strcmp(cvar.provider, HOST_PROVIDER) != 0; /* a preloaded library's too */
    if (cvar.scope == MPI_T_SCOPE_CONSTANT)
        command_fail(EXIT_USAGE, "%s is a constant", setting->name);
    check_value(setting, &cvar);
    if (setting->is_refused)
        command_fail(EXIT_USAGE, HOST_MPI_NAME " refuses %s='%.200s': see pvarium list %s",
                     setting->name, setting->value, setting->name);
    variable_clear(&cvar);
}

int check_main(int argc, char **argv)
{
    struct setting *settings = command_require(calloc((size_t)argc, sizeof *settings));
    for (int i = 1; i < argc; i++)
        settings[i] = setting_parse(argv[i]);
    helper_open_mpit();
    for (int i = 1; i < argc; i++) {
        check_setting(&settings[i]);
        char *assignment = setting_assignment(&settings[i]);
        if (dprintf(COMMAND_ANSWER_FD, "%s%c", assignment, '\0') < 0)
            command_fail(EXIT_FAILURE, "cannot pass on %s: %s", settings[i].name, strerror(errno));
        free(assignment);
    }
    free(settings);
    return EXIT_SUCCESS;
}
