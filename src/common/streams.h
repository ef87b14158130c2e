/* What the descriptors that pvarium writes to were when the process started. A program may close
 * one, and its number then goes to the next file that the program opens. */
#ifndef PVARIUM_COMMON_STREAMS_H
#define PVARIUM_COMMON_STREAMS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct streams {
    int count;
    struct stream {
        int fd;
        bool is_open;
        dev_t device;
        ino_t inode;
    } items[3];
};

/* A runtime is loaded later, and takes the loader's. */
extern struct streams streams_at_start;

/* Standard output and error are noted at load time. This notes one more descriptor then. */
void streams_note(int fd);

/* As io_write_all, but EBADF for a noted descriptor that has become something else. */
int streams_write(int fd, const char *data, size_t size);

/* For a process that is about to start a helper. */
void streams_close_replaced(void);

#endif
