#include "config.h"
#include "host/quirks.h"
#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"
#include "pvarium/setting.h"
#include "util/value.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A host reads its environment once, and drops a variable whose value it dislikes. So each setting
 * is tried in a child, before this process touches MPI_T. */
static bool survives_start_up(const struct setting *setting)
{
    pid_t child = fork();
    if (child == 0) {
        if (!freopen("/dev/null", "w", stderr))
            _exit(EXIT_FAILURE);
        setting_export(setting);
        PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
        struct variable cvar;
        _exit(catalog_find_cvar(setting->name, &cvar) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        command_fail(EXIT_FAILURE, "cannot try %s: %s", setting->name, strerror(errno));
    return status == 0;
}

_Noreturn static void refuse(const struct setting *setting, const char *legal)
{
    command_fail(EXIT_USAGE, "%s cannot be '%.200s': it takes %s", setting->name, setting->value,
                 legal);
}

static void check_choice(const struct setting *setting, json_t *choices, bool numbers_too)
{
    char legal[1024];
    struct text text = TEXT_IN(legal);
    int number;
    bool is_number = numbers_too && value_parse_int(setting->value, &number);
    const char *name;
    json_t *choice;
    json_object_foreach(choices, name, choice) {
        if (value_is_word(setting->value, name) ||
            (is_number && number == json_integer_value(choice)))
            return;
        text_append(&text, "%s%s", text.length > 0 ? ", " : "one of ", name);
    }
    refuse(setting, legal);
}

static void check_integer(const struct setting *setting, const struct datatype *type)
{
    bool is_narrow = type->size == sizeof(int);
    long long low = is_narrow ? INT_MIN : LLONG_MIN, signed_value;
    unsigned long long high = is_narrow ? UINT_MAX : ULLONG_MAX, unsigned_value;
    if (type->form == FORM_SIGNED)
        high /= 2;
    else
        low = 0;
    if (value_parse_unsigned(setting->value, &unsigned_value)
            ? unsigned_value <= high
            : value_parse_signed(setting->value, &signed_value) && signed_value >= low)
        return;

    bool is_all_digits = setting->value[strspn(setting->value, "+-0123456789")] == '\0';
    if (!is_all_digits && host_quirks_of(HOST_MPI_NAME).integer_cvars_take_words)
        return;
    char legal[96];
    snprintf(legal, sizeof legal, "a whole number from %lld to %llu", low, high);
    refuse(setting, legal);
}

static void check_double(const struct setting *setting)
{
    char *end;
    strtod(setting->value, &end);
    if (end == setting->value || !value_is_blank(end))
        refuse(setting, "a number");
}

static void check_value(const struct setting *setting, const struct variable *cvar)
{
    json_t *choices = variable_choices(cvar);
    enum datatype_form form = cvar->type ? cvar->type->form : FORM_STRING;
    if (variable_is_boolean(cvar)) {
        if (!value_parse_boolean(setting->value, &(bool){false}))
            refuse(setting, VALUE_BOOLEAN_WORDS);
    } else if (json_object_size(choices) > 0) {
        check_choice(setting, choices, !setting_is_ours(setting));
    } else if (form == FORM_SIGNED || form == FORM_UNSIGNED) {
        check_integer(setting, cvar->type);
    } else if (form == FORM_DOUBLE) {
        check_double(setting);
    }
    json_decref(choices);
}

static void check_setting(const struct setting *setting, bool survived)
{
    struct variable cvar;
    if (!catalog_find_cvar(setting->name, &cvar)) {
        struct nearest nearest = {.typed = setting->name};
        helper_offer_names(&nearest, VARIABLE_CVAR);
        command_fail(EXIT_USAGE, "no cvar %s: did you mean %s?", setting->name, nearest.name);
    }
    if (cvar.scope == MPI_T_SCOPE_CONSTANT)
        command_fail(EXIT_USAGE, "%s is a constant", setting->name);
    check_value(setting, &cvar);
    if (!survived)
        command_fail(EXIT_USAGE, HOST_MPI_NAME " refuses %s='%.200s': see pvarium list %s",
                     setting->name, setting->value, setting->name);
    variable_clear(&cvar);
}

int check_main(int argc, char **argv)
{
    bool *survived = command_require(calloc((size_t)argc, sizeof *survived));
    for (int i = 1; i < argc; i++) {
        struct setting setting = setting_parse(argv[i]);
        survived[i] = setting_is_ours(&setting) || survives_start_up(&setting);
    }
    helper_open_mpit();
    for (int i = 1; i < argc; i++) {
        struct setting setting = setting_parse(argv[i]);
        check_setting(&setting, survived[i]);
    }
    free(survived);
    return EXIT_SUCCESS;
}
