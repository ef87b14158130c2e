#ifndef PVARIUM_COMMON_IO_H
#define PVARIUM_COMMON_IO_H

#include <stddef.h>

/* Returns 0 or an errno value. A closed pipe or a file size limit is an error here, not a signal
 * that would end the application. */
int io_write_all(int fd, const char *data, size_t size);

#endif
