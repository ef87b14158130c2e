#include "mpit/client/reading.h"
#include "mpit/registry/labels.h"
#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/setting.h"
#include "pvarium/helper/tasks.h"

#include <stdlib.h>
#include <string.h>

/* Ours come first, so the last one tells. */
static bool has_pmpi_cvars(void)
{
    struct described last;
    if (!catalog_describe(VARIABLE_CVAR, catalog_count(VARIABLE_CVAR) - 1, &last))
        return true;
    bool is_pmpi = provider_is_pmpi(last.variable.provider);
    described_clear(&last);
    return is_pmpi;
}

static void check_setting(struct setting *setting)
{
    struct described cvar;
    if (!catalog_find_cvar(setting->typed.name, &cvar)) {
        if (!setting->is_ours && !has_pmpi_cvars())
            command_fail(EXIT_USAGE,
                         "cannot look up %s: " RUNTIME_MPI_NAME
                         " refuses one of its settings in the environment",
                         setting->typed.name);
        struct nearest nearest = {.typed = setting->typed.name};
        helper_offer_names(&nearest, VARIABLE_CVAR);
        command_fail(EXIT_USAGE, "no cvar %s%s Set the program's own cvars in the environment",
                     setting->typed.name, nearest_suggest(&nearest).text);
    }
    setting->is_ours = !provider_is_pmpi(cvar.variable.provider); /* a preloaded library's too */
    struct spelling spelling = cvar_check(RUNTIME_MPI_NAME, &cvar.variable, setting->typed.value);
    if (spelling.word[0])
        text_append(&TEXT_IN(setting->respelt), "%s", spelling.word);
    if (setting->is_refused)
        command_fail(EXIT_USAGE, RUNTIME_MPI_NAME " refuses %s='%.200s': see pvarium list %s",
                     setting->typed.name, setting->typed.value, setting->typed.name);
    described_clear(&cvar);
}

int check_main(int argc, char **argv)
{
    struct setting *settings = memory_array((size_t)argc, sizeof *settings);
    for (int i = 1; i < argc; i++)
        settings[i] = setting_parse(argv[i]);
    helper_open_mpit();
    for (int i = 1; i < argc; i++) {
        check_setting(&settings[i]);
        char *assignment = setting_assignment(&settings[i]);
        if (dprintf(COMMAND_ANSWER_FD, "%s%c", assignment, '\0') < 0)
            command_fail(EXIT_FAILURE, "cannot pass on %s: %s", settings[i].typed.name,
                         strerror(errno));
        free(assignment);
    }
    free(settings);
    return EXIT_SUCCESS;
}

int number_main(int argc, char **argv)
{
    struct setting setting = setting_parse(argv[argc - 1]);
    if (!setting.is_refused)
        putenv(setting_assignment(&setting));
    helper_open_mpit();
    check_setting(&setting);
    int *number = memory_require(client_raw_cvar(setting.typed.name));
    int status = dprintf(COMMAND_ANSWER_FD, "%d", *number) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    free(number);
    return status;
}
