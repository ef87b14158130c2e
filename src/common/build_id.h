/* Tells one build of an object file from another, so that no address is looked up in the wrong one.
 */
#ifndef PVARIUM_COMMON_BUILD_ID_H
#define PVARIUM_COMMON_BUILD_ID_H

#include <stddef.h>

enum {
    BUILD_ID_SIZE = 2 * 64 + 1
};

/* The linker's, in hexadecimal. */
void build_id_print(const unsigned char *bytes, size_t size, char id[BUILD_ID_SIZE]);

/* For a file without one: its size and time. Empty if there is no such file. */
void build_id_from_file(const char *path, char id[BUILD_ID_SIZE]);

#endif
