#include "pvarium/launcher.h"

#include "common/array.h"
#include "common/launchers.h"
#include "pvarium/command.h"
#include "pvarium/open_mpi.h"

#include <fnmatch.h>
#include <sys/mman.h>
#include <unistd.h>

#define PRELOAD "LD_PRELOAD"

struct words {
    char **items;
    int count;
};

static void push(struct words *words, const char *word)
{
    words->items = memory_require(array_grow(words->items, words->count, sizeof *words->items));
    words->items[words->count++] = (char *)word;
}

static char *join(const char *first, char separator, const char *second)
{
    char *joined;
    memory_check(asprintf(&joined, "%s%c%s", first, separator, second) >= 0);
    return joined;
}

static bool is_setting(const char *assignment)
{
    return (text_begins_with(assignment, "PVARIUM_") &&
            !text_begins_with(assignment, LAUNCHER_MARK "=")) ||
           text_begins_with(assignment, PRELOAD "=") ||
           text_begins_with(assignment, "ASAN_OPTIONS=");
}

/* Each is NAME or NAME=VALUE. */
static bool have_one_name(const char *a, const char *b)
{
    size_t length = strcspn(a, "=");
    return length == strcspn(b, "=") && strncmp(a, b, length) == 0;
}

static bool names_variable(const char *option)
{
    return text_has_item("-x,--x,-genv,-env", option);
}

/* The user's own, given to the launcher or to env, would replace the inherited one. */
static void extend_preloads(char **argv, const char *provider)
{
    bool is_for_env = false;
    for (int i = 2; argv[i - 1] && argv[i]; i++) {
        is_for_env =
            strcmp(basename(argv[i - 1]), "env") == 0 || (is_for_env && strchr(argv[i - 1], '='));
        if ((text_begins_with(argv[i], PRELOAD "=") &&
             (is_for_env || names_variable(argv[i - 1]))) ||
            (strcmp(argv[i - 1], PRELOAD) == 0 && text_has_item("-genv,-env", argv[i - 2])))
            argv[i] = strstr(argv[i], provider) ? argv[i] : join(argv[i], ':', provider);
    }
}

/* Up to the next program of the launch. */
static bool is_given_by_user(char **options, const char *assignment)
{
    for (; options[0] && options[1] && strcmp(options[0], ":") != 0; options++)
        if (names_variable(options[0]) && have_one_name(options[1], assignment))
            return true;
    return false;
}

/* Hydra passes the whole environment on, unless it is told not to. */
static char **for_hydra(char **argv)
{
    bool drops_environment = false;
    for (int i = 1; argv[i]; i++)
        drops_environment |= text_has_item("-genvnone,-genvlist,-envnone,-envlist", argv[i]);
    struct words command = {0};
    push(&command, argv[0]);
    for (char **entry = environ; drops_environment && *entry; entry++) {
        if (!is_setting(*entry) || is_given_by_user(argv, *entry))
            continue;
        push(&command, "-genv");
        push(&command, memory_require(strndup(*entry, strcspn(*entry, "="))));
        push(&command, strchr(*entry, '=') + 1);
    }
    do
        push(&command, *++argv);
    while (*argv);
    return command.items;
}

static void push_entries(struct words *entries, const char *list, char delimiter)
{
    char *rest = memory_require(strdup(list));
    for (char *entry; (entry = strsep(&rest, (char[]){delimiter, '\0'}));)
        push(entries, entry);
}

/* What the ranks should get for a setting, or NULL if the user's lists have seen to it. */
static const char *merged_with(struct words listed, const char *assignment, const char *provider)
{
    for (int i = listed.count - 1; i >= 0; i--)
        if (have_one_name(listed.items[i], assignment) && strchr(listed.items[i], '='))
            return have_one_name(assignment, PRELOAD) ? join(listed.items[i], ' ', provider) : NULL;
    return assignment;
}

/* Each program of a launch, which ":" separates, needs the options anew. */
static char **with_options(char **argv, struct words listed, const char *provider)
{
    struct words command = {0};
    for (int i = 0; argv[i]; i++) {
        push(&command, argv[i]);
        for (char **entry = environ; (i == 0 || strcmp(argv[i], ":") == 0) && *entry; entry++) {
            const char *merged = is_setting(*entry) ? merged_with(listed, *entry, provider) : NULL;
            if (merged && !is_given_by_user(argv + i + 1, *entry)) {
                push(&command, "-x");
                push(&command, merged);
            }
        }
    }
    push(&command, NULL);
    return command.items;
}

/* A line of an --app file is a launch of one program, and takes no -x from the command line. */
static void print_app_line(char *line, struct words listed, const char *provider, FILE *out)
{
    struct words words = {0};
    push(&words, "");
    line[strcspn(line, "#")] = '\0';
    for (char *word, *rest = line; (word = strsep(&rest, " \t\r\n"));)
        if (*word)
            push(&words, word);
    push(&words, NULL);
    if (words.count > 2 && !text_begins_with(words.items[1], "//")) {
        extend_preloads(words.items, provider);
        char **extended = with_options(words.items, listed, provider);
        /* There are no quotes in such a file, but a name alone takes its value from here. */
        bool is_variable = false;
        for (char **word = extended + 1; *word; is_variable = strcmp(*word++, "-x") == 0)
            fprintf(out, "%.*s ", (int)strcspn(*word, is_variable && strchr(*word, ' ') ? "=" : ""),
                    *word);
        fputc('\n', out);
        free(extended);
    }
    free(words.items);
}

/* Returns whether the launch has such a file. Its copy lies in memory, which the launcher inherits.
 */
static bool extend_app_file(char **argv, struct words listed, const char *provider)
{
    while (argv[0] && argv[1] && !text_has_item("-app,--app", argv[0]) && strcmp(argv[0], ":") != 0)
        argv++;
    FILE *in = argv[0] && argv[1] && *argv[0] == '-' ? fopen(argv[1], "re") : NULL;
    if (!in)
        return false;
    int copy = memfd_create("pvarium-app", 0);
    FILE *out = memory_require(fdopen(copy, "w"));
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, in) > 0;)
        print_app_line(line, listed, provider, out);
    free(line);
    fclose(in);
    memory_check(fflush(out) == 0 && asprintf(&argv[1], "/proc/self/fd/%d", copy) > 0);
    return true;
}

/* A name alone takes its value from the environment, which may then hold the delimiter. */
static void extend_list(const struct open_mpi_lists *lists, struct words listed,
                        const char *provider)
{
    char *list = lists->of_cvar;
    for (char **entry = environ; *entry; entry++) {
        const char *merged = is_setting(*entry) ? merged_with(listed, *entry, provider) : NULL;
        if (merged)
            memory_check(asprintf(&list, "%s%c%.*s", list, lists->delimiter,
                                  (int)strcspn(merged, merged == *entry ? "=" : ""), merged) >= 0);
    }
    if (lists->option)
        *lists->option = list;
    else
        command_set_variable("OMPI_MCA_" OPEN_MPI_LIST_CVAR, list);
}

/* Its launcher sends other hosts only the variables that are named to it. */
static char **for_open_mpi(char **argv, int version, const char *provider)
{
    struct open_mpi_lists lists = open_mpi_find_lists(argv);
    struct words listed = {0};
    push_entries(&listed, lists.of_tune_files, ';');
    push_entries(&listed, lists.of_cvar, lists.delimiter);
    /* Before version 5, it refuses -x beside that cvar. */
    if (version >= 5 || !*lists.of_cvar)
        return extend_app_file(argv, listed, provider) ? argv
                                                       : with_options(argv, listed, provider);
    extend_list(&lists, listed, provider);
    return argv;
}

char **launcher_pass_settings(char **argv, const char *provider)
{
    if (!launcher_is_named(argv[0]))
        return argv;
    char process[16];
    text_append(&TEXT_IN(process), "%d", getpid());
    command_set_variable(LAUNCHER_MARK, process);
    extend_preloads(argv, provider);
    int version = open_mpi_version(argv[0]);
    return version > 0 ? for_open_mpi(argv, version, provider) : for_hydra(argv);
}
