#include "modules/machine/counters.h"

#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BYTES_OF_A_LANE_WORD = 4, /* the unit of InfiniBand's counters */
    FIELD_OF_BYTES_SENT = 8
};

static glob_t ports;

static void find_ports(void)
{
    if (glob("/sys/class/infiniband/*/ports/*/counters", 0, NULL, &ports) != 0)
        ports.gl_pathc = 0;
}

void kernel_counters_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_ports);
}

static uint64_t field_of(const char *line, int field)
{
    uint64_t number = 0;
    for (char *end; field-- >= 0; line = end)
        number = strtoull(line, &end, 10);
    return number;
}

/* An interface's line begins with its name and a colon, and the two headings have a bar. */
static uint64_t field_in_line(const char *line, int field)
{
    const char *colon = strchr(line, ':');
    if (strchr(line, '|') || text_begins_with(line + strspn(line, " "), "lo:"))
        return 0;
    return field_of(colon ? colon + 1 : line, field);
}

static uint64_t sum_field(const char *path, int field)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    char text[2048];
    uint64_t sum = 0;
    size_t kept = 0;
    for (ssize_t got; fd >= 0 && (got = read(fd, text + kept, sizeof text - 1 - kept)) > 0;) {
        text[kept + (size_t)got] = '\0';
        char *line = text;
        for (char *end; (end = strchr(line, '\n')); line = end + 1) {
            *end = '\0';
            sum += field_in_line(line, field);
        }
        kept = strlen(line);
        memmove(text, line, kept);
    }
    if (fd >= 0)
        close(fd);
    return sum;
}

static uint64_t sum_ports(const char *name)
{
    uint64_t words = 0;
    for (size_t i = 0; i < ports.gl_pathc; i++) {
        char path[PATH_MAX];
        text_append(&TEXT_IN(path), "%s/%s", ports.gl_pathv[i], name);
        words += sum_field(path, 0);
    }
    return words * BYTES_OF_A_LANE_WORD;
}

uint64_t kernel_counter_read(enum kernel_counter counter)
{
    int saved_errno = errno;
    uint64_t value = counter == RUN_QUEUE_NANOSECONDS    ? sum_field("/proc/self/schedstat", 1)
                     : counter == NETWORK_BYTES_RECEIVED ? sum_field("/proc/net/dev", 0)
                     : counter == NETWORK_BYTES_SENT
                         ? sum_field("/proc/net/dev", FIELD_OF_BYTES_SENT)
                     : counter == INFINIBAND_BYTES_RECEIVED ? sum_ports("port_rcv_data")
                                                            : sum_ports("port_xmit_data");
    errno = saved_errno;
    return value;
}
