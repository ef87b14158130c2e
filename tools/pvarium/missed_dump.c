#include "pvarium/missed_dump.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/outname.h"
#include "common/random.h"
#include "common/run_notice.h"
#include "common/scheduler.h"
#include "common/spawn.h"
#include "pvarium/command.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* As execvp does. */
static int open_program(const char *program)
{
    if (strchr(program, '/'))
        return open(program, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char path[PATH_MAX];
    for (const char *rest = getenv("PATH"); rest;
         rest = strchr(rest, ':') ? strchr(rest, ':') + 1 : NULL) {
        int length = (int)strcspn(rest, ":");
        text_append(&TEXT_IN(path), "%.*s%s%s", length, rest, length > 0 ? "/" : "", program);
        if (access(path, X_OK) == 0)
            return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    }
    return -1;
}

/* The dynamic linker itself has no interpreter either, but it has a name. */
static bool is_static(int file, const char *program)
{
    ElfW(Ehdr) head;
    ElfW(Phdr) part;
    if (pread(file, &head, sizeof head, 0) != sizeof head ||
        memcmp(head.e_ident, ELFMAG, SELFMAG) != 0 || head.e_phentsize != sizeof part ||
        text_begins_with(basename(program), "ld-"))
        return false;
    for (size_t i = 0; i < head.e_phnum; i++)
        if (pread(file, &part, sizeof part, (off_t)(head.e_phoff + i * sizeof part)) !=
                sizeof part ||
            part.p_type == PT_INTERP)
            return false;
    return true;
}

static const char *why_no_preload(int file, const char *program)
{
    struct stat status;
    struct statvfs system;
    bool may_gain =
        fstat(file, &status) == 0 && fstatvfs(file, &system) == 0 && !(system.f_flag & ST_NOSUID);
    return is_static(file, program) ? "is linked statically"
           : may_gain && status.st_mode & S_ISGID && status.st_gid != getgid() ? "is setgid"
           : may_gain && status.st_mode & S_ISUID && status.st_uid != getuid() ? "is setuid"
                                                                               : NULL;
}

/* Ranks on other hosts cannot send the notice. */
static bool has_dump_since(double start)
{
    char pattern[PATH_MAX];
    outname_to_glob(getenv("PVARIUM_OUTPUT"), &TEXT_IN(pattern));
    glob_t found;
    struct stat status;
    bool is_fresh = false;
    for (size_t i = 0, count = glob(pattern, GLOB_NOSORT, NULL, &found) == 0 ? found.gl_pathc : 0;
         i < count; i++)
        is_fresh |= stat(found.gl_pathv[i], &status) == 0 && S_ISREG(status.st_mode) &&
                    clock_seconds_of(status.st_mtim) >= start;
    globfree(&found);
    return is_fresh;
}

/* It keeps only standard error, and takes no signal that is meant for the job. */
static _Noreturn void await_notice(int notices, int process, const char *program)
{
    double start = clock_wall_seconds();
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    process = fcntl(process, F_DUPFD, STDERR_FILENO + 1);
    dup2(notices, STDIN_FILENO);
    dup2(process, STDOUT_FILENO);
    spawn_close_from(STDERR_FILENO + 1);
    struct pollfd events[] = {{STDIN_FILENO, POLLIN, 0}, {STDOUT_FILENO, POLLIN, 0}};
    if (poll(events, 2, -1) > 0 && !events[0].revents && !has_dump_since(start))
        log_message("no dump: %.200s ended without starting MPI under pvarium on this host. A "
                    "program that is static or setgid takes no preload",
                    program);
    _exit(EXIT_SUCCESS);
}

/* The program takes this process's place, and must find no child, so a grandchild waits. */
static void start_waiting(const char *program)
{
    char name[32];
    text_append(&TEXT_IN(name), "%016llx", (unsigned long long)random_word());
    struct sockaddr_un address = run_notice_address(name);
    int notices = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0),
        process = (int)syscall(SYS_pidfd_open, getpid(), 0);
    if (process < 0 || bind(notices, (struct sockaddr *)&address, sizeof address) != 0)
        return;
    command_set_variable(RUN_NOTICE_VARIABLE, name);
    /* With no signal named, the child's end sends none. */
    pid_t child = (pid_t)syscall(SYS_clone, 0, 0, 0, 0, 0);
    if (child == 0 && fork() == 0)
        await_notice(notices, process, program);
    if (child == 0)
        _exit(EXIT_SUCCESS);
    waitpid(child, NULL, (int)__WCLONE);
}

void missed_dump_explain(const char *program)
{
    int file = scheduler_rank() == 0 ? open_program(program) : -1;
    if (file < 0)
        return;
    const char *reason = why_no_preload(file, program);
    close(file);
    if (reason)
        log_message("no dump of %.200s: it %s, and so takes no preload", program, reason);
    else if (getpid() != 1)
        start_waiting(program);
}
