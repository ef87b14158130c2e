#include "pvarium/helper/setting.h"

#include "client/catalog.h"
#include "config.h"
#include "host/quirks.h"
#include "pvarium/command.h"
#include "util/array.h"
#include "util/value.h"

#include <ctype.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *assignment_of(const struct setting *setting, const char *value)
{
    const char *prefix =
        setting->is_ours ? "" : host_quirks_of(HOST_MPI_NAME).cvar_environment_prefix;
    char *assignment = NULL;
    int length = asprintf(&assignment, "%s%s=%s", prefix, setting->name, value);
    return command_require(length < 0 ? NULL : assignment);
}

/* A host reads its environment once, and drops a variable whose value it dislikes. So each
 * assignment is tried in a child. */
static bool survives_start_up(const char *name, char *assignment)
{
    pid_t child = fork();
    if (child == 0) {
        struct variable cvar;
        bool survived = freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr) &&
                        putenv(assignment) == 0 &&
                        PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) == MPI_SUCCESS &&
                        catalog_find_cvar(name, &cvar);
        _exit(survived ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        command_fail(EXIT_FAILURE, "cannot try %s: %s", name, strerror(errno));
    return status == 0;
}

/* Hosts are particular about letter case and the words for a boolean. Strings pass as typed. */
static char *spell_for_host(const struct setting *setting)
{
    char word[128] = "", more;
    bool truth = false, is_boolean = value_parse_boolean(setting->value, &truth);
    bool is_word = sscanf(setting->value, "%127s %c", word, &more) == 1;
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);

    const char *spellings[] = {setting->value, is_word ? word : NULL,
                               is_boolean ? (truth ? "true" : "false") : NULL};
    for (int i = 0; i < ARRAY_LENGTH(spellings); i++) {
        char *assignment = spellings[i] ? assignment_of(setting, spellings[i]) : NULL;
        if (assignment && survives_start_up(setting->name, assignment))
            return assignment;
        free(assignment);
    }
    return NULL;
}

struct setting setting_parse(const char *argument)
{
    struct setting setting = {.value = strchr(argument, '=')};
    if (!setting.value || sscanf(argument, " %255[^= \t]", setting.name) != 1)
        command_fail(EXIT_USAGE, "--set takes NAME=VALUE, not '%s'", argument);
    setting.value++;
    setting.is_ours = strncmp(setting.name, "PVARIUM_", strlen("PVARIUM_")) == 0;
    setting.assignment =
        setting.is_ours ? assignment_of(&setting, setting.value) : spell_for_host(&setting);
    return setting;
}
