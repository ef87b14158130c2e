#include "pvarium/launch.h"

#include "config.h"
#include "loader/sanitizer.h"
#include "pvarium/child.h"
#include "pvarium/command.h"
#include "pvarium/launcher.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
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

/* Adds an item at the end of a variable that is a list with colons. */
static void append_to(const char *variable, const char *item)
{
    const char *others = getenv(variable);
    char *list = NULL;
    if (others && *others)
        memory_check(asprintf(&list, "%s:%s", others, item) >= 0);
    command_set_variable(variable, list ? list : item);
    free(list);
}

static void preload_provider(char provider[PATH_MAX])
{
    locate(".libs/" PROVIDER_SONAME, LIBDIR_FROM_BINDIR "/" PROVIDER_SONAME, provider);
    if (strpbrk(provider, " :"))
        command_fail(EXIT_FAILURE, "LD_PRELOAD cannot hold a space or a colon, as in %s", provider);
    /* Last, since some preloads insist on being first. */
    append_to("LD_PRELOAD", provider);
}

_Noreturn static void execute(char **argv)
{
    execvp(argv[0], argv);
    command_fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE, "cannot run %s: %s",
                 argv[0], strerror(errno));
}

void launch_program(char **argv)
{
    char provider[PATH_MAX];
    preload_provider(provider);
    /* The library says the same, but a program with default options of its own does not ask it. */
    append_to("ASAN_OPTIONS", ASAN_TAKES_PRELOAD);
    execute(launcher_pass_settings(argv, provider));
}

void launch_helper(const char *task, int argc, char **argv)
{
    char helper[PATH_MAX];
    locate("pvarium-helper", PKGLIBEXECDIR_FROM_BINDIR "/pvarium-helper", helper);
    char **arguments = memory_array((size_t)argc + 3, sizeof *arguments);
    arguments[0] = helper;
    arguments[1] = (char *)task;
    memcpy(arguments + 2, argv, (size_t)argc * sizeof *argv);
    preload_provider((char[PATH_MAX]){0});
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

struct helper_call {
    const char *task;
    int argc;
    char **argv;
};

static void start_helper(const void *context)
{
    const struct helper_call *call = context;
    launch_helper(call->task, call->argc, call->argv);
}

FILE *launch_ask_helper(const char *task, int argc, char **argv)
{
    int status;
    FILE *answer = child_ask(start_helper, &(struct helper_call){task, argc, argv}, &status);
    if (WIFSIGNALED(status))
        command_fail(EXIT_FAILURE, "the helper died: %s", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != EXIT_SUCCESS)
        exit(WEXITSTATUS(status));
    return answer;
}
