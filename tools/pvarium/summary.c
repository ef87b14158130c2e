#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/page_output.h"
#include "pvarium/subcommands.h"
#include "views/report/phrases.h"
#include "views/report/terminal.h"
#include "views/summary/site_summary.h"
#include "views/summary/summary_digest.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    OPTION_JSON = 256,
    OPTION_SINCE,
    OPTION_BY,
    OPTION_HTML,
    MOST_OPEN_DIRECTORIES = 64,
    BAR_WIDTH = 40,
    BAR_PERIOD_MILLISECONDS = 100
};

struct summary_options {
    char **paths;
    int path_count;
    bool json;
    const char *page;
    char since[32]; /* as a dump has its start, or empty */
    enum summary_grouping grouping;
};

/* nftw has no argument for this. */
static struct {
    const struct summary_options *options;
    struct site_summary summary;
    bool is_counting, has_bar;
    size_t files, done, skipped;
    uint64_t next_bar;
} walk;

static void parse_since(const char *argument, struct summary_options *options)
{
    static const char *const forms[] = {" %Y-%m-%d ",
                                        " %Y-%m-%dT%H:%M:%SZ ",
                                        " %Y-%m-%dT%H:%M:%S ",
                                        " %Y-%m-%d %H:%M:%S ",
                                        " %Y-%m-%d %H:%M ",
                                        " %Y-%m-%dT%H:%M ",
                                        " %Y-%m ",
                                        NULL};
    for (const char *const *form = forms; *form; form++) {
        struct tm time = {.tm_mday = 1};
        const char *rest = strptime(argument, *form, &time);
        if (rest && !*rest && time.tm_year >= 0 &&
            strftime(options->since, sizeof options->since, "%Y-%m-%dT%H:%M:%SZ", &time) > 0)
            return;
    }
    command_fail(
        EXIT_USAGE,
        "--since takes a date in UTC, such as 2026-01-31 or 2026-01-31T12:00, not '%.100s'",
        argument);
}

static enum summary_grouping parse_grouping(const char *argument)
{
    char word[16] = "";
    sscanf(argument, " %15s", word);
    for (enum summary_grouping grouping = 0; grouping < GROUPINGS; grouping++)
        if (strcasecmp(word, summary_groupings[grouping]) == 0)
            return grouping;
    command_fail(EXIT_USAGE, "--by takes program, user or account, not '%.100s'", argument);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct summary_options *options = state->input;
    switch (key) {
    case OPTION_JSON:
        options->json = true;
        return 0;
    case OPTION_SINCE:
        parse_since(argument, options);
        return 0;
    case OPTION_BY:
        options->grouping = parse_grouping(argument);
        return 0;
    case OPTION_HTML:
        page_output_check(options->page = argument);
        return 0;
    case ARGP_KEY_ARGS:
        options->paths = state->argv + state->next;
        options->path_count = state->argc - state->next;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the dumps, or the directories that hold them");
        return EINVAL;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"json", OPTION_JSON, NULL, 0, "print JSON, with all rows", 0},
            {"since", OPTION_SINCE, "DATE", 0, "take only jobs that started then or later, in UTC",
             0},
            {"by", OPTION_BY, "program|user|account", 0,
             "what to group the core-hours by (program)", 0},
            {"html", OPTION_HTML, "OUT", 0,
             "write one self-contained page to OUT, or - for standard output", 0},
            {0}},
    .parser = parse_option,
    .args_doc = "PATH...",
    .doc = "Say where the core-hours of many jobs go. It reads each file that is named, and all "
           "*.json and *.json.gz below each directory.\v"
           "Example:\n"
           "  pvarium summary --since 2026-01-01 --by user /var/log/pvarium",
};

static void erase_bar(void)
{
    if (walk.has_bar)
        fputs("\r\033[K", stderr);
}

static void draw_bar(void)
{
    if (!walk.has_bar || clock_milliseconds() < walk.next_bar)
        return;
    walk.next_bar = clock_milliseconds() + BAR_PERIOD_MILLISECONDS;
    size_t files = MAX(walk.files, walk.done);
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', BAR_WIDTH * walk.done / files);
    fprintf(stderr, "\r[%-*s] %zu of %zu files", BAR_WIDTH, bar, walk.done, files);
}

static void skip(const char *path, const char *reason)
{
    erase_bar();
    log_message("skipping %.1000s: %s", path, reason);
    walk.skipped++;
}

static void read_file(const char *path, bool is_named)
{
    char reason[512];
    struct dump dump = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC | (is_named ? 0 : O_NONBLOCK | O_NOFOLLOW));
    if (fd < 0 || !dump_read(fd, DUMP_NEEDS_FIGURES, &dump, &TEXT_IN(reason)))
        skip(path, fd < 0 ? strerror(errno) : reason);
    else if (strcmp(json_string_at(dump.job, "started"), walk.options->since) >= 0)
        site_summary_add(&walk.summary, &dump);
    dump_clear(&dump);
    if (fd >= 0)
        close(fd);
    walk.done++;
    draw_bar();
}

/* Users may write to the tree, so it follows no link there. Hidden files are drafts. */
static int visit(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    const char *name = path + place->base;
    if (place->level > 0 && name[0] == '.')
        return kind == FTW_D ? FTW_SKIP_SUBTREE : FTW_CONTINUE;
    if (kind == FTW_F && S_ISREG(status->st_mode) &&
        fnmatch("*.json?(.gz)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
        walk.files += walk.is_counting;
        if (!walk.is_counting)
            read_file(path, false);
    } else if ((kind == FTW_DNR || kind == FTW_NS) && !walk.is_counting) {
        skip(path, strerror(EACCES));
    }
    return FTW_CONTINUE;
}

static void visit_paths(bool is_counting)
{
    walk.is_counting = is_counting;
    for (int i = 0; i < walk.options->path_count; i++) {
        const char *path = walk.options->paths[i];
        char inside[PATH_MAX];
        struct stat status;
        if (stat(path, &status) != 0)
            command_fail(EXIT_FAILURE, "%.1000s: %s", path, strerror(errno));
        /* The dot leads through a link that is named. */
        text_append(&TEXT_IN(inside), "%s%s", path, readlink(path, inside, 1) > 0 ? "/." : "");
        if (S_ISDIR(status.st_mode))
            nftw(inside, visit, MOST_OPEN_DIRECTORIES, FTW_PHYS | FTW_ACTIONRETVAL);
        else if (is_counting)
            walk.files++;
        else
            read_file(path, true);
    }
}

int summary_main(int argc, char **argv)
{
    static struct summary_options options;
    command_parse(&parser, 0, argc, argv, &options);
    walk.options = &options;
    walk.summary = site_summary_create(options.grouping);
    walk.has_bar = isatty(STDERR_FILENO);
    visit_paths(true);
    visit_paths(false);
    erase_bar();

    json_t *summary = site_summary_finish(&walk.summary, walk.skipped),
           *digest = summary_digest(summary);
    json_object_set_new(digest, "title",
                        phrase("%.0f job%s", json_number_at(summary, "jobs"),
                               json_number_at(summary, "jobs") == 1 ? "" : "s"));
    if (options.page)
        page_output_write(json_incref(digest), options.page);
    if (options.json)
        command_print_json(json_incref(summary));
    else if (!options.page)
        terminal_print_sections(digest, stdout);
    json_decref(digest);
    json_decref(summary);
    return EXIT_SUCCESS;
}
