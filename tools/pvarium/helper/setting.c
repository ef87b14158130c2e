#include "pvarium/helper/setting.h"

#include "mpi/quirks.h"
#include "mpit/client/catalog.h"
#include "pvarium/command.h"

#include <ctype.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char *setting_assignment(const struct setting *setting)
{
    const char *prefix =
        setting->is_ours ? "" : pmpi_quirks_of(RUNTIME_MPI_NAME).cvar_environment_prefix;
    char *assignment = NULL;
    int length = asprintf(&assignment, "%s%s=%s", prefix, setting->typed.name,
                          setting->respelt[0] ? setting->respelt : setting->typed.value);
    return memory_require(length < 0 ? NULL : assignment);
}

/* MPICH reads its environment once, and fails to start MPI_T if it dislikes a value. So each try is
 * made in a child. */
static bool survives_start_up(const struct setting *setting)
{
    pid_t child = fork();
    if (child == 0) {
        struct described cvar;
        bool survived = freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr) &&
                        putenv(setting_assignment(setting)) == 0 &&
                        PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) == MPI_SUCCESS &&
                        catalog_find_cvar(setting->typed.name, &cvar);
        _exit(survived ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        command_fail(EXIT_FAILURE, "cannot try %s: %s", setting->typed.name, strerror(errno));
    return status == 0;
}

/* Tries the value as typed, and then as a trimmed word in lower case. */
static bool find_accepted_spelling(struct setting *setting)
{
    if (survives_start_up(setting))
        return true;
    if (sscanf(setting->typed.value, "%127s %c", setting->respelt, &(char){0}) != 1)
        return false;
    for (char *letter = setting->respelt; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return survives_start_up(setting);
}

struct setting setting_parse(const char *argument)
{
    struct setting setting = {.typed = assignment_parse("--set", argument)};
    setting.is_ours = text_begins_with(setting.typed.name, "PVARIUM_");
    if (!setting.is_ours && pmpi_quirks_of(RUNTIME_MPI_NAME).integer_cvars_take_words)
        setting.is_refused = !find_accepted_spelling(&setting);
    return setting;
}
