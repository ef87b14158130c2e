#include "common/outfile.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/io.h"
#include "common/outname.h"
#include "common/streams.h"
#include "common/value.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct destination {
    char path[PATH_MAX];
    bool exists;
    struct stat status;
};

int outfile_descriptor(const char *path)
{
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    int fd = -1;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    for (int i = 0; i < ARRAY_LENGTH(directories); i++)
        if (text_begins_with(path, directories[i]))
            value_parse_int(path + strlen(directories[i]), &fd);
    return fd;
}

PRINTF_LIKE(2) static int format_path(char path[PATH_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

int outfile_anchor_name(const char *name, char anchored[PATH_MAX])
{
    if (name[0] == '/' || outfile_descriptor(name) >= 0)
        return format_path(anchored, "%s", name);
    char directory[PATH_MAX];
    if (!getcwd(directory, sizeof directory))
        return errno;
    struct text text = {.data = anchored, .size = PATH_MAX};
    outname_quote(directory, &text);
    text_append(&text, "/%s", name);
    return text_fits(&text) ? 0 : ENAMETOOLONG;
}

int outfile_anchor(const char *name, char path[PATH_MAX])
{
    char anchored[PATH_MAX];
    int error = outfile_anchor_name(name, anchored);
    if (error)
        return error;
    struct text text = {.data = path, .size = PATH_MAX};
    outname_expand(anchored, &text);
    return text_fits(&text) ? 0 : ENAMETOOLONG;
}

static bool is_written_in_place(const struct destination *destination)
{
    return destination->exists && !S_ISREG(destination->status.st_mode);
}

int outfile_label(const char *path, const char *label, char labelled[PATH_MAX])
{
    const char *name = path + directory_length(path), *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".gz") == 0 &&
        memrchr(name, '.', (size_t)(extension - name)))
        extension = memrchr(name, '.', (size_t)(extension - name));
    if (!extension || extension == name)
        extension = name + strlen(name);
    return format_path(labelled, "%.*s.%s%s", (int)(extension - path), path, label, extension);
}

int outfile_name_sibling(const char *path, const char *label, char sibling[PATH_MAX])
{
    struct stat status;
    if (outfile_descriptor(path) >= 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return ESPIPE;
    char unique[NAME_MAX];
    snprintf(unique, sizeof unique, "%s-%d-%08x", label, getpid(), (unsigned)clock_nanoseconds());
    return outfile_label(path, unique, sibling);
}

/* Unlike realpath, also follows a link to a file that is not there yet. */
static int follow_links(char path[PATH_MAX])
{
    char target[PATH_MAX], joined[PATH_MAX];
    ssize_t length;
    while ((length = readlink(path, target, sizeof target)) > 0) {
        int kept = target[0] == '/' ? 0 : directory_length(path);
        if (format_path(joined, "%.*s%.*s", kept, path, (int)length, target) != 0)
            return ENAMETOOLONG;
        memcpy(path, joined, PATH_MAX);
    }
    return 0;
}

/* Such as a site's directory for all users' dumps. */
static bool is_in_shared_directory(const char *path)
{
    char directory[PATH_MAX];
    struct stat status;
    return format_path(directory, "%.*s.", directory_length(path), path) == 0 &&
           stat(directory, &status) == 0 && status.st_mode & S_ISVTX && status.st_mode & S_IWOTH;
}

static int find_destination(const char *path, struct destination *destination)
{
    if (lstat(path, &destination->status) == 0 && destination->status.st_uid != geteuid() &&
        destination->status.st_uid != 0 && is_in_shared_directory(path))
        return EPERM;
    destination->exists = stat(path, &destination->status) == 0;
    if (!destination->exists && errno != ENOENT)
        return errno;
    if (destination->exists && S_ISDIR(destination->status.st_mode))
        return EISDIR;
    if (destination->exists && access(path, W_OK) != 0)
        return errno;
    int error = format_path(destination->path, "%s", path);
    return error || is_written_in_place(destination) ? error : follow_links(destination->path);
}

int outfile_target(const char *path, char target[PATH_MAX])
{
    struct destination destination;
    int error = outfile_descriptor(path) >= 0 ? ESPIPE : find_destination(path, &destination);
    if (error)
        return error;
    return is_written_in_place(&destination) ? ESPIPE : format_path(target, "%s", destination.path);
}

/* Not mkstemp, whose mode ignores the umask. */
static int create_draft(const struct destination *destination, char draft[PATH_MAX], int *fd)
{
    int error = format_path(draft, "%.*s.pvarium-%d-%llx", directory_length(destination->path),
                            destination->path, getpid(), (unsigned long long)clock_nanoseconds());
    if (error)
        return error;
    *fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
               is_in_shared_directory(draft) ? 0600 : 0666);
    if (*fd < 0)
        return errno;
    if (destination->exists)
        fchmod(*fd, destination->status.st_mode & ACCESSPERMS);
    return 0;
}

static int write_and_close(int fd, const char *data, size_t size)
{
    int error = io_write_all(fd, data, size);
    if (close(fd) != 0 && !error)
        error = errno;
    return error;
}

int outfile_check(const char *path)
{
    int fd = outfile_descriptor(path);
    if (fd >= 0) {
        int flags = fcntl(fd, F_GETFL);
        return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
    }
    struct destination destination;
    int error = find_destination(path, &destination);
    if (error || is_written_in_place(&destination))
        return error;

    char draft[PATH_MAX];
    error = create_draft(&destination, draft, &fd);
    if (!error) {
        close(fd);
        unlink(draft);
    }
    return error;
}

static int write_in_place(const char *path, const char *data, size_t size)
{
    /* O_NONBLOCK: a pipe that nobody reads must not hold up the job. */
    int fd = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    return fd < 0 ? errno : write_and_close(fd, data, size);
}

static int replace(const struct destination *destination, const char *data, size_t size,
                   struct outfile_installer installer)
{
    char draft[PATH_MAX];
    int fd = -1;
    int error = create_draft(destination, draft, &fd);
    if (error)
        return error;
    error = write_and_close(fd, data, size);
    if (!error)
        error = installer.install(draft, destination->path, installer.context);
    if (error)
        unlink(draft);
    return error;
}

int outfile_write_by(const char *path, const char *data, size_t size,
                     struct outfile_installer installer)
{
    int fd = outfile_descriptor(path);
    if (fd == STDOUT_FILENO)
        fflush(stdout);
    if (fd >= 0)
        return streams_write(fd, data, size);
    struct destination destination;
    int error = find_destination(path, &destination);
    if (error)
        return error;
    return is_written_in_place(&destination) ? write_in_place(path, data, size)
                                             : replace(&destination, data, size, installer);
}

static int install_by_rename(const char *draft, const char *target, void *unused)
{
    (void)unused;
    return rename(draft, target) == 0 ? 0 : errno;
}

int outfile_write(const char *path, const char *data, size_t size)
{
    return outfile_write_by(path, data, size, (struct outfile_installer){install_by_rename, NULL});
}

const char *outfile_temporary_directory(void)
{
    const char *directory = getenv("TMPDIR");
    return directory && access(directory, W_OK) == 0 ? directory : P_tmpdir;
}

int outfile_write_temporary(const char *data, size_t size, const char *suffix, char path[PATH_MAX])
{
    int error = format_path(path, "%s/pvarium-XXXXXX%s", outfile_temporary_directory(), suffix);
    if (error)
        return error;
    int fd = mkostemps(path, (int)strlen(suffix), O_CLOEXEC);
    if (fd < 0)
        return errno;
    error = write_and_close(fd, data, size);
    if (error)
        unlink(path);
    return error;
}
