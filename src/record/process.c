#include "record/process.h"

#include "common/hash.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void read_text(const char *path, char *text, size_t size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file >= 0 ? read(file, text, size - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* It tells a process from a later one with the same pid. -1 if there is none, or only a zombie. */
static long long start_time_of(long long pid)
{
    char path[64], status[1024], state;
    long long start;
    snprintf(path, sizeof path, "/proc/%lld/stat", pid);
    read_text(path, status, sizeof status);
    const char *after_name = strrchr(status, ')');
#define SIX " %*s %*s %*s %*s %*s %*s"
    bool is_read =
        after_name && sscanf(after_name, ") %c" SIX SIX SIX " %lld", &state, &start) == 2;
    return is_read && state != 'Z' && state != 'X' ? start : -1;
}

struct process process_identity(void)
{
    struct {
        char boot[64], pids[64], clocks[64];
    } space = {0};
    read_text("/proc/sys/kernel/random/boot_id", space.boot, sizeof space.boot);
    struct process process = {.pid = getpid(), .start = start_time_of(getpid())};
    if (readlink("/proc/self/ns/time", space.clocks, sizeof space.clocks) < 0)
        space.clocks[0] = '\0'; /* older kernels have only one */
    if (readlink("/proc/self/ns/pid", space.pids, sizeof space.pids) > 0 && space.boot[0] &&
        process.start >= 0)
        process.space = hash_add(HASH_START, &space, sizeof space) | 1;
    return process;
}

bool process_is_near(const struct process *process, const struct process *own)
{
    return own->space != 0 && process->space == own->space;
}

bool process_is_alive(const struct process *process, const struct process *own, double age)
{
    if (!process_is_near(process, own))
        return age < SECONDS_UNTIL_DEAD;
    return process->start >= 0 && start_time_of(process->pid) == process->start;
}
