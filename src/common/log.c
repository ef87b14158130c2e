#include "common/log.h"

#include "common/scheduler.h"
#include "common/streams.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static _Atomic int world_rank = -1;

void log_set_rank(int rank)
{
    world_rank = rank;
}

static int current_rank(void)
{
    int rank = world_rank;
    return rank >= 0 ? rank : scheduler_rank();
}

static void write_line(bool with_rank, const char *format, va_list arguments)
{
    int saved_errno = errno;
    char line[PIPE_BUF];
    struct text text = TEXT_IN(line);
    if (with_rank)
        text_append(&text, "pvarium[%d]: ", current_rank());
    else
        text_append(&text, "pvarium: ");
    text_append_va(&text, format, arguments);
    text_disarm(line);

    size_t length = strlen(line);
    line[length] = '\n';
    streams_write(STDERR_FILENO, line, length + 1);
    errno = saved_errno;
}

void log_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(false, format, arguments);
    va_end(arguments);
}

void log_once_per_job(const char *format, ...)
{
    if (current_rank() != 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_line(false, format, arguments);
    va_end(arguments);
}

void log_with_rank(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(true, format, arguments);
    va_end(arguments);
}
