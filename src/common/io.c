#include "common/io.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static int write_until_done(int fd, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t written = write(fd, data, size);
        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int io_write_all(int fd, const char *data, size_t size)
{
    sigset_t raised_by_write, saved;
    sigemptyset(&raised_by_write);
    sigaddset(&raised_by_write, SIGPIPE);
    sigaddset(&raised_by_write, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &raised_by_write, &saved);

    int error = write_until_done(fd, data, size);
    if (error == EPIPE || error == EFBIG)
        sigtimedwait(&raised_by_write, NULL, &(struct timespec){0});

    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return error;
}
