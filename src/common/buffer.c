#include "common/buffer.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

static bool grow(struct buffer *buffer, size_t least)
{
    size_t capacity = roundup(MAX(least, 2 * buffer->capacity), (size_t)getpagesize());
    void *data = buffer->data ? mremap(buffer->data, buffer->capacity, capacity, MREMAP_MAYMOVE)
                              : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *buffer_extend(struct buffer *buffer, size_t size)
{
    if (!buffer->has_failed && size >= buffer->capacity - buffer->size)
        buffer->has_failed = !grow(buffer, buffer->size + size + 1);
    if (buffer->has_failed)
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_rewind(struct buffer *buffer)
{
    buffer->size = 0;
    buffer->has_failed = false;
}

void buffer_clear(struct buffer *buffer)
{
    if (buffer->data)
        munmap(buffer->data, buffer->capacity);
    *buffer = (struct buffer){0};
}

void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    void *room = size > 0 ? buffer_extend(buffer, size) : NULL;
    if (room)
        memcpy(room, data, size);
}

/* Seven bits to a byte, the lowest first. The eighth says that more follow. */
void buffer_put_number(struct buffer *buffer, uint64_t number)
{
    unsigned char digits[10];
    size_t count = 0;
    for (; number > 0x7f; number >>= 7)
        digits[count++] = (unsigned char)(number | 0x80);
    digits[count++] = (unsigned char)number;
    buffer_append(buffer, digits, count);
}

void buffer_put_int(struct buffer *buffer, int number)
{
    buffer_put_number(buffer, (unsigned)number);
}

void buffer_put_double(struct buffer *buffer, double number)
{
    buffer_append(buffer, &number, sizeof number);
}

void buffer_put_string(struct buffer *buffer, const char *string)
{
    buffer_append(buffer, string, strlen(string) + 1);
}

void buffer_put_ranges(struct buffer *buffer, const struct rangeset *set)
{
    buffer_put_bytes(buffer, (struct bytes){(const char *)set->ranges,
                                            (size_t)set->count * sizeof *set->ranges});
}

void buffer_put_bytes(struct buffer *buffer, struct bytes bytes)
{
    size_t beginning = buffer_begin_bytes(buffer);
    buffer_append(buffer, bytes.data, bytes.size);
    buffer_end_bytes(buffer, beginning);
}

size_t buffer_begin_bytes(struct buffer *buffer)
{
    buffer_extend(buffer, sizeof(uint32_t));
    return buffer->size;
}

void buffer_end_bytes(struct buffer *buffer, size_t beginning)
{
    buffer->has_failed |= buffer->size - beginning > UINT32_MAX;
    uint32_t size = (uint32_t)(buffer->size - beginning);
    if (!buffer->has_failed)
        memcpy(buffer->data + beginning - sizeof size, &size, sizeof size);
}

void buffer_add_member(struct buffer *buffer, size_t beginning, int member)
{
    struct range range = {member, member}, last;
    if (!buffer->has_failed && buffer->size > beginning) {
        memcpy(&last, buffer->data + buffer->size - sizeof last, sizeof last);
        if (last.last + 1 == member) {
            range.first = last.first;
            buffer->size -= sizeof last;
        }
    }
    buffer_append(buffer, &range, sizeof range);
}

int buffer_read(struct buffer *buffer, int fd)
{
    enum {
        CHUNK = 1 << 16
    };
    for (char *room; (room = buffer_extend(buffer, CHUNK));) {
        ssize_t got = read(fd, room, CHUNK);
        buffer->size -= CHUNK - (size_t)MAX(got, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0 ? 0 : errno;
    }
    return ENOMEM;
}
