#include "common/older_dumps.h"

#include "common/clock.h"
#include "common/outfile.h"
#include "common/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREVIOUS "pvarium-previous"
#define GZIP_MAGIC "\x1f\x8b"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A tool that sorts the keys puts the schema near the end. */
static bool is_object_with(int file, const char *mark)
{
    char chunk[8192];
    ssize_t length;
    for (off_t at = 0; (length = pread(file, chunk, sizeof chunk - 1, at)) > 0;
         at += (off_t)(sizeof chunk - 1 - strlen(mark))) {
        chunk[length] = '\0';
        /* The library has no zlib, and keeps what might be a dump. */
        if (at == 0 && text_begins_with(chunk, GZIP_MAGIC))
            return text_begins_with(mark, "\"" DUMP_SCHEMA_FAMILY);
        if (at == 0 && chunk[strspn(chunk, BYTE_ORDER_MARK " \t\r\n")] != '{')
            return false;
        if (strstr(chunk, mark))
            return true;
    }
    return false;
}

static bool holds_object_with(const char *path, const char *mark)
{
    struct stat status;
    int file =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool is_found = is_object_with(file, mark);
    close(file);
    return is_found;
}

bool older_dump_lies_at(const char *path)
{
    return holds_object_with(path, "\"" DUMP_SCHEMA_FAMILY);
}

bool older_dump_is_snapshot(const char *path)
{
    return holds_object_with(path, "\"state\": \"running\"");
}

/* Makes an empty file beside the target, whose name no other job can then choose. */
static int reserve_name(const char *target, time_t written, char name[PATH_MAX])
{
    for (int number = 1;; number++) {
        char label[CLOCK_STAMP_SIZE + sizeof "-2147483647"];
        clock_stamp(written, label);
        if (number > 1)
            snprintf(label + strlen(label), sizeof label - strlen(label), "-%d", number);
        int error = outfile_label(target, label, name);
        int file = error ? -1 : open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (file >= 0)
            return close(file) == 0 ? 0 : errno;
        if (error || errno != EEXIST)
            return error ? error : errno;
    }
}

/* It is judged only once it has been moved, since another job may replace it until then. */
static int clear_name(const char *path, const char *target, struct older_dumps *older)
{
    struct stat status;
    char name[PATH_MAX];
    if (stat(path, &status) != 0)
        return errno == ENOENT ? 0 : errno;
    int error = reserve_name(target, status.st_mtime, name);
    if (error)
        return error;
    error = rename(path, name) == 0 || errno == ENOENT ? 0 : errno;
    if (older_dump_lies_at(name) && stat(name, &status) == 0 &&
        clock_seconds_of(status.st_mtim) >= older->replaced_before)
        text_append(&older->kept, "%s%s", older->kept.length > 0 ? " and " : "", name);
    else
        unlink(name);
    return error;
}

bool older_dump_set_aside(const char *path)
{
    char target[PATH_MAX], previous[PATH_MAX];
    if (outfile_target(path, target) == 0 && older_dump_lies_at(target) &&
        outfile_label(target, PREVIOUS, previous) == 0 &&
        clear_name(previous, target, &(struct older_dumps){0}) == 0)
        rename(target, previous);
    return outfile_descriptor(path) >= 0 || !older_dump_lies_at(path);
}

/* Unlike rename, link replaces nothing. Some file systems have no links. */
static int take_name(const char *draft, const char *target, struct older_dumps *older)
{
    int error = 0;
    struct older_dumps all = {.kept = older->kept};
    while (!(error = clear_name(target, target, &all)) && link(draft, target) != 0) {
        if (errno != EEXIST) {
            error = rename(draft, target) == 0 ? 0 : errno;
            break;
        }
    }
    older->kept = all.kept;
    unlink(draft);
    return error;
}

static int install(const char *draft, const char *target, void *older)
{
    char previous[PATH_MAX];
    struct stat status;
    bool has_previous =
        outfile_label(target, PREVIOUS, previous) == 0 && stat(previous, &status) == 0;
    if (has_previous)
        chmod(draft, status.st_mode & ACCESSPERMS);
    int error = take_name(draft, target, older);
    if (!error && has_previous)
        clear_name(previous, target, older);
    return error;
}

int older_dumps_succeed(struct older_dumps *older, const char *path, const char *data, size_t size)
{
    return outfile_write_by(path, data, size, (struct outfile_installer){install, older});
}
