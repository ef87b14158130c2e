#include "record/run_files.h"

#include "common/io.h"
#include "common/json_values.h"
#include "common/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void run_dir_name_file(const char *prefix, long long number, char name[RUN_DIR_NAME_SIZE])
{
    snprintf(name, RUN_DIR_NAME_SIZE, "%s%lld.json", prefix, number);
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

int run_dir_write(int directory, const char *name, const char *data, size_t size)
{
    char draft[RUN_DIR_NAME_SIZE];
    run_dir_name_draft(draft);
    int file = openat(directory, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return errno;
    int error = io_write_all(file, data, size);
    if (close(file) != 0 && !error)
        error = errno;
    if (!error && renameat(directory, draft, directory, name) != 0)
        error = errno;
    if (error)
        unlinkat(directory, draft, 0);
    return error;
}

int run_dir_write_documents(int directory, const char *name, const json_t *documents)
{
    char *text = NULL;
    size_t size = 0, index;
    FILE *stream = documents ? open_memstream(&text, &size) : NULL;
    if (!stream)
        return ENOMEM;
    bool ok = true;
    const json_t *document;
    json_array_foreach(documents, index, document)
        ok = ok && json_print(document, LAYOUT_COMPACT, stream);
    int error = fclose(stream) == 0 && ok ? run_dir_write(directory, name, text, size) : ENOMEM;
    free(text);
    return error;
}

/* Returns the reason if it is no file to read. */
static const char *measure(int file, size_t *size)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return errno == ELOOP ? "it is a symbolic link" : strerror(errno);
    *size = (size_t)status.st_size;
    if (!S_ISREG(status.st_mode) || status.st_uid != geteuid())
        return "it is not a plain file of this user's";
    return *size > (size_t)RUN_DIR_MOST_MIB << 20 ? "it is larger than a snapshot may be" : NULL;
}

static json_t *parse(const char *text, size_t size, size_t most, struct text *error)
{
    json_t *documents = json_array();
    for (size_t line = 1; documents && line <= most && (size > 0 || line == 1); line++) {
        const char *end = memchr(text, '\n', size);
        size_t length = end ? (size_t)(end - text) + 1 : size;
        json_error_t fault;
        json_t *document = json_loadb(text, length, 0, &fault);
        if (!document)
            text_append(error, "line %zu is not JSON: %s", line, fault.text);
        json_push(&documents, document);
        text += length;
        size -= length;
    }
    return documents;
}

json_t *run_dir_read(int directory, const char *name, size_t most, struct text *error)
{
    int file = openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    size_t size = 0;
    const char *fault = measure(file, &size);
    char *text = fault ? NULL : malloc(size + 1);
    ssize_t got = text ? read(file, text, size) : -1;
    if (got < 0)
        text_append(error, "%s", fault ? fault : strerror(errno));
    if (file >= 0)
        close(file);
    json_t *documents = got >= 0 ? parse(text, (size_t)got, most, error) : NULL;
    free(text);
    return documents;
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
