#include "common/streams.h"

#include "common/array.h"
#include "common/io.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

struct streams streams_at_start;

static struct stream identify(int fd)
{
    struct stat status = {0};
    bool is_open = fstat(fd, &status) == 0;
    return (struct stream){fd, is_open, status.st_dev, status.st_ino};
}

static const struct stream *find(int fd)
{
    for (int i = 0; i < streams_at_start.count; i++)
        if (streams_at_start.items[i].fd == fd)
            return &streams_at_start.items[i];
    return NULL;
}

void streams_note(int fd)
{
    int saved_errno = errno;
    if (!find(fd) && streams_at_start.count < ARRAY_LENGTH(streams_at_start.items))
        streams_at_start.items[streams_at_start.count++] = identify(fd);
    errno = saved_errno;
}

__attribute__((constructor)) static void note_standard_streams(void)
{
    streams_note(STDOUT_FILENO);
    streams_note(STDERR_FILENO);
}

static bool is_replaced(const struct stream *then)
{
    struct stream now = identify(then->fd);
    return !then->is_open || then->device != now.device || then->inode != now.inode;
}

int streams_write(int fd, const char *data, size_t size)
{
    return find(fd) && is_replaced(find(fd)) ? EBADF : io_write_all(fd, data, size);
}

void streams_close_replaced(void)
{
    for (int i = 0; i < streams_at_start.count; i++)
        if (is_replaced(&streams_at_start.items[i]))
            close(streams_at_start.items[i].fd);
}
