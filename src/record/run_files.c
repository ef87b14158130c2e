#include "record/run_files.h"

#include "common/hash.h"
#include "common/io.h"
#include "common/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void run_dir_name_file(const char *prefix, long long number, char name[RUN_DIR_NAME_SIZE])
{
    snprintf(name, RUN_DIR_NAME_SIZE, "%s%lld", prefix, number);
}

long long run_dir_number_in(const char *name, const char *prefix)
{
    char canonical[RUN_DIR_NAME_SIZE];
    long long number =
        text_begins_with(name, prefix) ? strtoll(name + strlen(prefix), NULL, 10) : -1;
    run_dir_name_file(prefix, number, canonical);
    return number >= 0 && strcmp(name, canonical) == 0 ? number : -1;
}

void run_dir_name_draft(char name[RUN_DIR_NAME_SIZE])
{
    snprintf(name, RUN_DIR_NAME_SIZE, ".draft-%016llx", (unsigned long long)random_word());
}

long long run_dir_number_of_catalog(struct bytes content)
{
    return (long long)(hash_add(HASH_START, content.data, content.size) >> 1 | 1);
}

int run_dir_open_draft(int directory, char draft[RUN_DIR_NAME_SIZE])
{
    run_dir_name_draft(draft);
    return openat(directory, draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

int run_dir_finish_draft(int directory, int fd, const char *draft, const char *name, int error)
{
    if (close(fd) != 0 && !error)
        error = errno;
    if (!error && renameat(directory, draft, directory, name) != 0)
        error = errno;
    if (error)
        unlinkat(directory, draft, 0);
    return error;
}

int run_dir_write(int directory, const char *name, struct bytes content)
{
    char draft[RUN_DIR_NAME_SIZE];
    int fd = run_dir_open_draft(directory, draft);
    return fd < 0 ? errno
                  : run_dir_finish_draft(directory, fd, draft, name,
                                         io_write_all(fd, content.data, content.size));
}

int run_dir_open_file(int directory, const char *name, const char **fault)
{
    struct stat status;
    int fd = openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || fstat(fd, &status) != 0)
        *fault = errno == ELOOP ? "it is a symbolic link" : strerror(errno);
    else if (!S_ISREG(status.st_mode) || status.st_uid != geteuid())
        *fault = "it is not a plain file of this user's";
    else if (status.st_size > (off_t)RUN_DIR_MOST_MIB << 20)
        *fault = "it is larger than a record may be";
    else
        return fd;
    if (fd >= 0)
        close(fd);
    return -1;
}

bool run_dir_holds(int directory, const char *name)
{
    return fstatat(directory, name, &(struct stat){0}, AT_SYMLINK_NOFOLLOW) == 0;
}

static int stop_at_once(int directory, const char *name, void *unused)
{
    (void)directory, (void)name, (void)unused;
    return 1;
}

bool run_dir_holds_any(int directory, const char *prefix)
{
    return run_dir_visit(directory, prefix, stop_at_once, NULL) != 0;
}

int run_dir_visit(int directory, const char *prefix,
                  int (*visit)(int directory, const char *name, void *context), void *context)
{
    int copy = openat(directory, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC), result = 0;
    DIR *listing = copy >= 0 ? fdopendir(copy) : NULL;
    if (!listing) {
        if (copy >= 0)
            close(copy);
        return 0;
    }
    for (const struct dirent *entry; result == 0 && (entry = readdir(listing));)
        if (text_begins_with(entry->d_name, prefix) && strcmp(entry->d_name, ".") != 0 &&
            strcmp(entry->d_name, "..") != 0)
            result = visit(directory, entry->d_name, context);
    closedir(listing);
    return result;
}
