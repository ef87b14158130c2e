/* Encodes typed data as bytes, for cursor.h to decode. The memory is mapped and not from malloc,
 * which would reserve 64 MiB of address space for each of pvarium's threads. */
#ifndef PVARIUM_COMMON_BUFFER_H
#define PVARIUM_COMMON_BUFFER_H

#include "common/rangeset.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bytes {
    const char *data;
    size_t size;
};

/* Zeroed is empty. Once it cannot grow it takes no more, so one check at the end covers all. */
struct buffer {
    char *data;
    size_t size, capacity;
    bool has_failed;
};

static inline bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){buffer->data, buffer->has_failed ? 0 : buffer->size};
}

/* Adds so many bytes of any content, and returns them or NULL. Earlier ones may move. */
void *buffer_extend(struct buffer *buffer, size_t size);

/* The first keeps the memory for what comes next. */
void buffer_rewind(struct buffer *buffer);
void buffer_clear(struct buffer *buffer);

void buffer_append(struct buffer *buffer, const void *data, size_t size);

/* Small numbers take few bytes. */
void buffer_put_number(struct buffer *buffer, uint64_t number);
void buffer_put_int(struct buffer *buffer, int number);
void buffer_put_double(struct buffer *buffer, double number);
void buffer_put_string(struct buffer *buffer, const char *string);
void buffer_put_ranges(struct buffer *buffer, const struct rangeset *set);
void buffer_put_bytes(struct buffer *buffer, struct bytes bytes);

/* What is put between the two reads as one cursor_bytes. The second takes the first's result. */
size_t buffer_begin_bytes(struct buffer *buffer);
void buffer_end_bytes(struct buffer *buffer, size_t beginning);

/* Between the two, makes what buffer_put_ranges would of ascending members. */
void buffer_add_member(struct buffer *buffer, size_t beginning, int member);

/* Appends all that a descriptor has. Returns 0 or an errno value. */
int buffer_read(struct buffer *buffer, int fd);

#endif
