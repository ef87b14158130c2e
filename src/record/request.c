#include "record/request.h"

#include "record/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINK_SIZE = sizeof(struct request) + sizeof "ffffffffffffffff"
};

int request_post(int job, const struct request *request)
{
    char link[LINK_SIZE], name[RUN_DIR_NAME_SIZE];
    snprintf(link, sizeof link, "%" PRIx64 " %s=%s", (uint64_t)request->id, request->name,
             request->value);
    for (int number = 0;; number++) {
        run_dir_name_file(RUN_DIR_REQUEST_PREFIX, number, name);
        if (symlinkat(link, job, name) == 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
}

static bool parse(const char *link, struct request *request)
{
    char *rest;
    *request = (struct request){.id = strtoll(link, &rest, 16)};
    const char *sign = strchr(rest, '=');
    if (*rest != ' ' || !sign)
        return false;
    struct text name = TEXT_IN(request->name), value = TEXT_IN(request->value);
    text_append(&name, "%.*s", (int)(sign - rest - 1), rest + 1);
    text_append(&value, "%s", sign + 1);
    return request->id > 0 && request->id < INT64_MAX && text_fits(&name) && text_fits(&value);
}

bool request_read_next(const char *job_path, int *next, struct request *request)
{
    /* NFS remembers that a name was missing until it has looked at the directory again. */
    statx(AT_FDCWD, job_path, AT_STATX_FORCE_SYNC, STATX_MTIME, &(struct statx){0});
    for (;;) {
        char path[PATH_MAX], link[LINK_SIZE] = "";
        text_append(&TEXT_IN(path), "%s/" RUN_DIR_REQUEST_PREFIX "%d", job_path, *next);
        struct stat status;
        if (lstat(path, &status) != 0)
            return false;
        ++*next;
        if (status.st_uid == geteuid() && readlink(path, link, sizeof link - 1) > 0 &&
            parse(link, request))
            return true;
    }
}
