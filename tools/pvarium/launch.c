#include "pvarium/launch.h"

#include "common/cvar_names.h"
#include "common/runtime_names.h"
#include "common/value.h"
#include "config.h"
#include "loader/sanitizer.h"
#include "pvarium/child.h"
#include "pvarium/command.h"
#include "pvarium/launcher.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define HELPER_PREFIX "pvarium-helper-"

enum {
    EXIT_CANNOT_EXECUTE = 126,
    EXIT_NOT_FOUND = 127
};

static char preferred_helper[PATH_MAX];

static void find_own_directory(char directory[PATH_MAX])
{
    if (!realpath("/proc/self/exe", directory))
        command_fail(EXIT_FAILURE, "cannot tell where this command lies: %s", strerror(errno));
    *strrchr(directory, '/') = '\0';
}

/* Both places are relative to the command itself, so an installation can be moved. */
static void locate(const char *in_build_tree, const char *installed, char path[PATH_MAX])
{
    char directory[PATH_MAX];
    find_own_directory(directory);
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

/* It takes the place of another copy, such as the site's, which would do the work instead.
 * Otherwise it comes last, since some preloads insist on being first. */
static void add_preload(const char *provider)
{
    const char *others = getenv("LD_PRELOAD");
    if (!others || !strstr(others, "/libpvarium.so")) {
        append_to("LD_PRELOAD", provider);
        return;
    }
    char *libraries = memory_require(strdup(others)), *rest = libraries;
    unsetenv("LD_PRELOAD");
    for (const char *library; (library = strsep(&rest, ": "));)
        if (*library)
            append_to("LD_PRELOAD",
                      strstr(basename(library), "libpvarium.so") ? provider : library);
    free(libraries);
}

static void preload_provider(char provider[PATH_MAX])
{
    locate(".libs/" PROVIDER_SONAME, LIBDIR_FROM_BINDIR "/" PROVIDER_SONAME, provider);
    if (strpbrk(provider, " :"))
        command_fail(EXIT_FAILURE, "LD_PRELOAD cannot hold a space or a colon, as in %s", provider);
    add_preload(provider);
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

static void locate_helpers(char directory[PATH_MAX])
{
    locate("pvarium-writer", PKGLIBEXECDIR_FROM_BINDIR "/pvarium-writer", directory);
    *strrchr(directory, '/') = '\0';
}

bool launch_prefer_runtime(const char *runtime)
{
    char directory[PATH_MAX], helper[PATH_MAX];
    locate_helpers(directory);
    bool is_found = runtime_find_file(directory, HELPER_PREFIX, runtime, "", helper);
    if (is_found)
        memcpy(preferred_helper, helper, PATH_MAX);
    return is_found;
}

static int is_helper(const struct dirent *entry)
{
    return text_begins_with(entry->d_name, HELPER_PREFIX);
}

void launch_list_runtimes(struct text *names)
{
    char directory[PATH_MAX];
    struct dirent **helpers;
    locate_helpers(directory);
    for (int i = 0, count = scandir(directory, &helpers, is_helper, versionsort); i < count; i++)
        text_append(names, "%s%s", i > 0 ? ", " : "", helpers[i]->d_name + strlen(HELPER_PREFIX));
}

/* The user's choice, or else the caller's, the launcher's or the build's first. */
static char *choose_helper(void)
{
    const char *asked = getenv(MPI_SETTING);
    if (asked && !value_is_blank(asked) && !launch_prefer_runtime(asked)) {
        char names[1024] = "";
        launch_list_runtimes(&TEXT_IN(names));
        command_fail(EXIT_USAGE, "PVARIUM_MPI is '%.100s', but the runtimes are %s", asked, names);
    }
    const char *of_launcher = getenv("OMPI_COMM_WORLD_RANK") ? "openmpi"
                              : getenv("MPI_LOCALNRANKS")    ? "mpich"
                                                             : BUILT_RUNTIME;
    if (!*preferred_helper &&
        !launch_prefer_runtime(text_begins_with(BUILT_RUNTIME, of_launcher) ? BUILT_RUNTIME
                                                                            : of_launcher) &&
        !launch_prefer_runtime(BUILT_RUNTIME))
        command_fail(EXIT_FAILURE, "cannot find " HELPER_PREFIX BUILT_RUNTIME);
    return preferred_helper;
}

void launch_helper(const char *task, int argc, char **argv)
{
    char **arguments = memory_array((size_t)argc + 3, sizeof *arguments);
    arguments[0] = choose_helper();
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
