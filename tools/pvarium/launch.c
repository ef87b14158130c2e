#include "pvarium/launch.h"

#include "config.h"
#include "host/quirks.h"
#include "pvarium/command.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_CANNOT_EXECUTE = 126,
    EXIT_NOT_FOUND = 127
};

/* Both places are relative to the command itself, so an installation can be moved. */
static void locate(const char *in_build_tree, const char *installed, char path[PATH_MAX])
{
    char directory[PATH_MAX];
    if (!realpath("/proc/self/exe", directory))
        command_fail(EXIT_FAILURE, "cannot tell where this command lies: %s", strerror(errno));
    *strrchr(directory, '/') = '\0';

    char candidate[2 * PATH_MAX];
    snprintf(candidate, sizeof candidate, "%s/%s", directory, in_build_tree);
    if (realpath(candidate, path))
        return;
    snprintf(candidate, sizeof candidate, "%s/%s", directory, installed);
    if (!realpath(candidate, path))
        command_fail(EXIT_FAILURE, "cannot find %s: %s", candidate, strerror(errno));
}

static void preload_provider(void)
{
    char provider[PATH_MAX];
    locate(".libs/" PROVIDER_SONAME, LIBDIR_FROM_BINDIR "/" PROVIDER_SONAME, provider);
    if (strpbrk(provider, " :"))
        command_fail(EXIT_FAILURE, "LD_PRELOAD cannot hold a space or a colon, as in %s", provider);

    /* Last, since some preloads, such as a sanitizer's, insist on being first. */
    const char *others = getenv("LD_PRELOAD");
    char *preload = NULL;
    if (others && *others)
        memory_check(asprintf(&preload, "%s:%s", others, provider) >= 0);
    command_set_variable("LD_PRELOAD", preload ? preload : provider);
    free(preload);
}

_Noreturn static void execute(char **argv)
{
    execvp(argv[0], argv);
    command_fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE, "cannot run %s: %s",
                 argv[0], strerror(errno));
}

static size_t length_of(char **list)
{
    size_t length = 0;
    while (list[length])
        length++;
    return length;
}

static bool is_launcher(const char *program)
{
    const char *name = basename(program);
    return text_begins_with(name, "mpiexec") || text_begins_with(name, "mpirun");
}

static char **append_exports(char **end, const char *option)
{
    for (char **entry = environ; *entry; entry++) {
        if (text_begins_with(*entry, "PVARIUM_") || text_begins_with(*entry, "LD_PRELOAD=")) {
            *end++ = (char *)option;
            *end++ = *entry;
        }
    }
    return end;
}

/* Ranks on other hosts would else run without pvarium, and leave those on this one waiting. Each
 * program of a launch, which ":" separates, needs the options anew. */
static char **with_exports(char **argv, const char *option)
{
    size_t most = length_of(argv) * (1 + 2 * length_of(environ)) + 1;
    char **extended = memory_array(most, sizeof *extended);
    extended[0] = argv[0];
    char **end = append_exports(extended + 1, option);
    for (size_t i = 1; argv[i]; i++) {
        *end++ = argv[i];
        if (strcmp(argv[i], ":") == 0)
            end = append_exports(end, option);
    }
    return extended;
}

void launch_program(char **argv)
{
    preload_provider();
    const char *option = host_quirks_of(HOST_MPI_NAME).launcher_export_option;
    execute(option && is_launcher(argv[0]) ? with_exports(argv, option) : argv);
}

void launch_helper(const char *task, int argc, char **argv)
{
    char helper[PATH_MAX];
    locate("pvarium-helper", PKGLIBEXECDIR_FROM_BINDIR "/pvarium-helper", helper);
    char **arguments = memory_array((size_t)argc + 3, sizeof *arguments);
    arguments[0] = helper;
    arguments[1] = (char *)task;
    memcpy(arguments + 2, argv, (size_t)argc * sizeof *argv);
    preload_provider();
    execute(arguments);
}

void launch_subcommand(char **argv)
{
    char built[NAME_MAX], installed[PATH_MAX], program[PATH_MAX];
    snprintf(built, sizeof built, "pvarium-%s", argv[0]);
    snprintf(installed, sizeof installed, PKGLIBEXECDIR_FROM_BINDIR "/%s", built);
    locate(built, installed, program);
    execv(program, argv);
    command_fail(EXIT_FAILURE, "cannot run %s: %s", program, strerror(errno));
}

FILE *launch_ask_helper(const char *task, int argc, char **argv)
{
    int answer = memfd_create("pvarium-answer", 0);
    /* An inherited SIG_IGN would discard the status, but the program must inherit it in turn. */
    sighandler_t inherited = signal(SIGCHLD, SIG_DFL);
    pid_t child = answer < 0 ? -1 : fork();
    if (child == 0) {
        dup2(answer, COMMAND_ANSWER_FD);
        launch_helper(task, argc, argv);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        command_fail(EXIT_FAILURE, "cannot run the helper: %s", strerror(errno));
    signal(SIGCHLD, inherited);
    if (WIFSIGNALED(status))
        command_fail(EXIT_FAILURE, "the helper died: %s", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != EXIT_SUCCESS)
        exit(WEXITSTATUS(status));
    lseek(answer, 0, SEEK_SET);
    return memory_require(fdopen(answer, "r"));
}
