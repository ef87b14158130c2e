#include "pvarium/open_mpi.h"

#include "pvarium/child.h"
#include "pvarium/command.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#define LIST_LINE "mca:mca:base:param:" OPEN_MPI_LIST_CVAR

static void answer_only(void)
{
    int nowhere = open("/dev/null", O_RDWR);
    dup2(COMMAND_ANSWER_FD, STDOUT_FILENO);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDERR_FILENO);
    unsetenv("LD_PRELOAD");
}

static void ask_version(const void *launcher)
{
    answer_only();
    execlp(launcher, launcher, "--version", NULL);
}

int open_mpi_version(const char *launcher)
{
    FILE *answer = child_ask(ask_version, launcher, &(int){0});
    char line[256];
    int version = 0;
    while (version == 0 && fgets(line, sizeof line, answer)) {
        if (strstr(line, "(Open MPI) ") || strstr(line, "(OpenRTE) "))
            version = (int)strtol(strrchr(line, ')') + 1, NULL, 10);
        else if (text_begins_with(line, "Report bugs to"))
            version = 4; /* a vendor's, under its own name and number: what suits 4 suits all */
    }
    fclose(answer);
    return version;
}

static bool sets_cvar(char *const *words)
{
    return text_has_item("-mca,--mca,-gmca,--gmca,--omca", words[0]) && words[1] && words[2];
}

static void copy_options_to_environment(char *const *words)
{
    for (; words[0] && words[1]; words++) {
        char name[256];
        snprintf(name, sizeof name, "OMPI_MCA_%s", words[1]);
        if (sets_cvar(words) && text_begins_with(words[1], "mca_base_"))
            setenv(name, words[2], 1);
        if (text_has_item("-tune,--tune", words[0]))
            setenv("OMPI_MCA_mca_base_envar_file_prefix", words[1], 1);
        if (text_has_item("-am,--am", words[0]))
            setenv("OMPI_MCA_mca_base_param_file_prefix", words[1], 1);
    }
}

static void ask_lists(const void *command)
{
    const char *launcher = *(char *const *)command;
    answer_only();
    copy_options_to_environment(command);
    /* Each of these saves a quarter of a second. */
    setenv("OMPI_MCA_mca_base_component_disable_dlopen", "1", 1);
    setenv("UCX_MEM_EVENTS", "no", 1);

    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%.*sompi_info", (int)(basename(launcher) - launcher),
             launcher);
    char *argv[] = {"ompi_info", "--parsable", "--internal", "--level", "9",
                    "--param",   "mca",        "base",       NULL};
    execvp(beside, argv);
    execvp(argv[0], argv);
}

/* A value that has a colon is in quotes. */
static void take_value(const char *line, const char *prefix, char **value)
{
    if (!text_begins_with(line, prefix))
        return;
    const char *text = line + strlen(prefix);
    size_t length = strcspn(text, "\n"), quotes = text[0] == '"' && strchr(text, ':') ? 1 : 0;
    memory_check(asprintf(value, "%.*s", (int)(length - 2 * quotes), text + quotes) >= 0);
}

struct open_mpi_lists open_mpi_find_lists(char **command)
{
    struct open_mpi_lists lists = {.of_cvar = "", .of_tune_files = ""};
    char *line = NULL, *delimiter = ";";
    FILE *answer = child_ask(ask_lists, command, &(int){0});
    for (size_t capacity = 0; getline(&line, &capacity, answer) > 0;) {
        take_value(line, LIST_LINE ":value:", &lists.of_cvar);
        take_value(line, LIST_LINE "_internal:value:", &lists.of_tune_files);
        take_value(line, LIST_LINE "_delimiter:value:", &delimiter);
    }
    free(line);
    fclose(answer);
    lists.delimiter = delimiter[0];

    /* These are whole even if they have several lines, or if there is no ompi_info. */
    for (char **words = command; *words; words++)
        if (sets_cvar(words) && strcmp(words[1], OPEN_MPI_LIST_CVAR) == 0)
            lists.option = &words[2];
    char *given = lists.option ? *lists.option : getenv("OMPI_MCA_" OPEN_MPI_LIST_CVAR);
    lists.of_cvar = given ? given : lists.of_cvar;
    return lists;
}
