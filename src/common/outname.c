#include "common/outname.h"

#include "common/clock.h"
#include "common/scheduler.h"
#include "common/user.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATTERNS "jpued"

/* A name must expand alike each time. */
static time_t time_of_names(void)
{
    static time_t first;
    return first ? first : (first = time(NULL));
}

/* Process ids come back, and hosts share directories. */
static void make_up_job_id(struct text *id)
{
    char host[HOST_NAME_MAX + 1] = "", when[CLOCK_STAMP_SIZE];
    gethostname(host, sizeof host - 1);
    clock_stamp(time_of_names(), when);
    text_append(id, "%s-%.*s-%d", when, (int)strcspn(host, "."), host, getpid());
}

static void append_pattern(char letter, struct text *path)
{
    char word[NAME_MAX] = "";
    struct text text = TEXT_IN(word);
    struct tm day;
    if (letter == 'j' && !scheduler_append_job_id(&text))
        make_up_job_id(&text);
    else if (letter == 'p')
        text_append(&text, "%d", getpid());
    else if (letter == 'u')
        user_append_name(geteuid(), &text);
    else if (letter == 'e')
        text_append(&text, "%.64s", program_invocation_short_name);
    else if (letter == 'd' && gmtime_r(&(time_t){time_of_names()}, &day))
        text_append(&text, "%04d-%02d-%02d", 1900 + day.tm_year, day.tm_mon + 1, day.tm_mday);
    text_make_plain(word);
    if (word[0] == '.') /* ".." would lead elsewhere */
        word[0] = '_';
    text_append(path, "%s", word);
}

/* Steps over one pattern or one other character. Returns the pattern's letter, or 0. */
static char take(const char **name, char *literal)
{
    bool is_sign = (*name)[0] == '%' && (*name)[1] && strchr(PATTERNS "%", (*name)[1]);
    *name += is_sign;
    *literal = *(*name)++;
    return (char)(is_sign && *literal != '%' ? *literal : '\0');
}

void outname_expand(const char *name, struct text *path)
{
    for (char literal; *name;)
        if (take(&name, &literal))
            append_pattern(literal, path);
        else
            text_append(path, "%c", literal);
}

void outname_to_glob(const char *name, struct text *pattern)
{
    for (char literal; *name;)
        if (take(&name, &literal))
            text_append(pattern, "*");
        else
            text_append(pattern, "%s%c", strchr("*?[\\", literal) ? "\\" : "", literal);
}

bool outname_is_generic(const char *name)
{
    for (const char *rest = name; *rest;)
        if (take(&rest, &(char){0}))
            return true;
    return strcmp(basename(name), OUTNAME_DEFAULT) == 0;
}

bool outname_has_pattern_in_directory(const char *name)
{
    while (*name && !take(&name, &(char){0}))
        continue;
    return strchr(name, '/');
}

/* Where all may write, only root and the owner can replace what is there. */
static bool make_directory(const char *path, bool is_in_shared, struct text *error)
{
    struct stat status;
    if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
        text_append(error, "cannot make %.1000s: %s", path, strerror(errno));
    else if (is_in_shared && status.st_uid != geteuid() && status.st_uid != 0)
        text_append(error, "%.1000s belongs to another user", path);
    else
        return true;
    return false;
}

bool outname_make_directories(const char *name, struct text *error)
{
    char path[PATH_MAX] = "", literal;
    struct text text = TEXT_IN(path);
    struct stat parent;
    for (bool has_pattern = false, is_in_shared = false; *name;) {
        if (take(&name, &literal)) {
            append_pattern(literal, &text);
            has_pattern = true;
            continue;
        }
        if (literal == '/' && has_pattern && !make_directory(path, is_in_shared, error))
            return false;
        text_append(&text, "%c", literal);
        if (literal == '/')
            is_in_shared = stat(path, &parent) == 0 && parent.st_mode & S_IWOTH;
    }
    return true;
}

void outname_quote(const char *literal, struct text *name)
{
    for (; *literal; literal++)
        text_append(name, "%s%c", *literal == '%' ? "%" : "", *literal);
}
