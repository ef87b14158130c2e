/* By this, a process that starts MPI tells the `pvarium run` above it that there will be a dump. */
#ifndef PVARIUM_COMMON_RUN_NOTICE_H
#define PVARIUM_COMMON_RUN_NOTICE_H

#include "common/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Holds the name of a datagram socket in the abstract namespace. */
#define RUN_NOTICE_VARIABLE "PVARIUM_RUN_NOTICE"

static inline struct sockaddr_un run_notice_address(const char *name)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    text_append(&(struct text){address.sun_path + 1, sizeof address.sun_path - 1, 0},
                "pvarium-run-%s", name);
    return address;
}

static inline void run_notice_send(void)
{
    const char *name = getenv(RUN_NOTICE_VARIABLE);
    int saved_errno = errno, fd = name ? socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
    if (fd >= 0) {
        struct sockaddr_un address = run_notice_address(name);
        sendto(fd, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL, (struct sockaddr *)&address, sizeof address);
        close(fd);
    }
    errno = saved_errno;
}

#endif
