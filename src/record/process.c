#include "record/process.h"

#include "common/json_values.h"

#include <fcntl.h>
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

json_t *process_identity(void)
{
    char boot[64], space[64] = "";
    read_text("/proc/sys/kernel/random/boot_id", boot, sizeof boot);
    long long start = start_time_of(getpid());
    if (readlink("/proc/self/ns/pid", space, sizeof space - 1) < 0 || !boot[0] || start < 0)
        return json_pack("{s:i}", "pid", getpid());
    return json_pack("{s:i, s:s+, s:I}", "pid", getpid(), "space", boot, space, "start", start);
}

bool process_is_alive(const json_t *identity, const json_t *own, double age)
{
    if (!json_equal(json_object_get(identity, "space"), json_object_get(own, "space")))
        return age < SECONDS_UNTIL_DEAD;
    return start_time_of(json_integer_at(identity, "pid")) == json_integer_at(identity, "start");
}
