#include "record/run_dir.h"

#include "common/value.h"
#include "record/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void run_dir_locate(const char *setting, char root[PATH_MAX])
{
    char directory[PATH_MAX];
    if (!setting || value_is_blank(setting))
        snprintf(root, PATH_MAX, "/dev/shm/" RUN_DIR_USER_PREFIX "%u", geteuid());
    else if (setting[0] == '/' || !getcwd(directory, sizeof directory) ||
             snprintf(root, PATH_MAX, "%s/%s", directory, setting) >= PATH_MAX)
        snprintf(root, PATH_MAX, "%s", setting);
    /* With these, a link would be followed. */
    for (char *end = root + strlen(root) - 1;
         end > root && (*end == '/' || (*end == '.' && end[-1] == '/')); end--)
        *end = '\0';
    struct stat status;
    if (stat(root, &status) == 0 && status.st_uid == 0 && status.st_mode & S_ISVTX)
        snprintf(root + strlen(root), PATH_MAX - strlen(root), "/" RUN_DIR_USER_PREFIX "%u",
                 geteuid());
}

static int fail(int code, const char *name, const char *reason, struct text *error)
{
    text_append(error, "%.1000s: %s", name, reason ? reason : strerror(code));
    errno = code;
    return -1;
}

static int open_own(int parent, const char *name, mode_t forbidden, struct text *error)
{
    struct stat status;
    int directory = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    int code = errno;
    if ((directory < 0 ? fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW)
                       : fstat(directory, &status)) != 0)
        status = (struct stat){.st_uid = geteuid()};
    const char *fault = S_ISLNK(status.st_mode)      ? "it is a symbolic link"
                        : status.st_uid != geteuid() ? "it belongs to another user"
                        : status.st_mode & forbidden ? "other users have access to it"
                                                     : NULL;
    if (directory >= 0 && fault)
        close(directory);
    return directory >= 0 && !fault ? directory : fail(fault ? EPERM : code, name, fault, error);
}

int run_dir_open_root(const char *root, struct text *error)
{
    return open_own(AT_FDCWD, root, 0, error);
}

int run_dir_open_private(int parent, const char *name, struct text *error)
{
    return open_own(parent, name, S_IRWXG | S_IRWXO, error);
}

static void name_job(const char *id, char name[RUN_DIR_NAME_SIZE])
{
    snprintf(name, RUN_DIR_NAME_SIZE, RUN_DIR_JOB_PREFIX "%s", id);
}

/* Closes `parent`. */
static int enter_job(int parent, const char *root, const char *name, struct text *error)
{
    char reason[2 * RUN_DIR_NAME_SIZE];
    int job = run_dir_open_private(parent, name, &TEXT_IN(reason)), code = errno;
    if (job < 0)
        text_append(error, "%.1000s/%s", root, reason);
    close(parent);
    errno = code;
    return job;
}

int run_dir_open_job(const char *root, const char *id, struct text *error)
{
    char name[RUN_DIR_NAME_SIZE];
    name_job(id, name);
    int parent = run_dir_open_root(root, error);
    return parent < 0 ? -1 : enter_job(parent, root, name, error);
}

static int remove_entry(int directory, const char *name, void *unused)
{
    (void)unused;
    if (unlinkat(directory, name, 0) != 0)
        unlinkat(directory, name, AT_REMOVEDIR);
    return 0;
}

static int remove_directory(int parent, const char *name)
{
    int directory = run_dir_open_private(parent, name, &(struct text){0});
    if (directory < 0)
        return errno;
    /* A command may be posting a request meanwhile. */
    int code = ENOTEMPTY;
    for (int tries = 0; code == ENOTEMPTY && tries < 8; tries++) {
        run_dir_visit(directory, "", remove_entry, NULL);
        code = unlinkat(parent, name, AT_REMOVEDIR) == 0 ? 0 : errno;
    }
    close(directory);
    return code;
}

/* It is filled under another name, since a rename replaces no directory that holds something. */
static int make_job(int parent, const char *name, const char *claim)
{
    char draft[RUN_DIR_NAME_SIZE];
    run_dir_name_draft(draft);
    if (mkdirat(parent, draft, S_IRWXU) != 0)
        return errno;
    int directory = run_dir_open_private(parent, draft, &(struct text){0});
    bool is_made = directory >= 0 &&
                   (errno = run_dir_write(directory, claim, (struct bytes){0})) == 0 &&
                   renameat(parent, draft, parent, name) == 0;
    int code = is_made || errno == ENOTEMPTY || errno == EEXIST ? 0 : errno;
    if (directory >= 0)
        close(directory);
    if (!is_made)
        remove_directory(parent, draft);
    return code;
}

int run_dir_claim_job(const char *root, const char *id, long long token, struct text *error)
{
    if (!run_dir_holds(AT_FDCWD, root) && mkdir(root, S_IRWXU) != 0 && errno != EEXIST)
        return fail(errno, root, NULL, error);
    int parent = run_dir_open_root(root, error);
    if (parent < 0)
        return -1;
    char name[RUN_DIR_NAME_SIZE], claim[RUN_DIR_NAME_SIZE];
    name_job(id, name);
    snprintf(claim, sizeof claim, RUN_DIR_CLAIM_PREFIX "%lld", token);
    int code = run_dir_holds(parent, name) ? 0 : make_job(parent, name, claim);
    if (code != 0) {
        close(parent);
        return fail(code, root, NULL, error);
    }
    int job = enter_job(parent, root, name, error);
    if (job < 0 || run_dir_holds(job, claim))
        return job;
    close(job);
    return fail(EEXIST, root, "its claim to its directory is gone", error);
}

int run_dir_remove_job(const char *root, const char *id)
{
    int parent = run_dir_open_root(root, &(struct text){0});
    if (parent < 0)
        return errno;
    char name[RUN_DIR_NAME_SIZE];
    name_job(id, name);
    int code = remove_directory(parent, name);
    close(parent);
    return code;
}
