#include "common/cursor.h"

#include <limits.h>
#include <string.h>

struct bytes cursor_take(struct cursor *cursor, size_t size)
{
    if (size == 0 || !cursor_require(cursor, size <= cursor->rest.size))
        return (struct bytes){"", 0};
    struct bytes taken = {cursor->rest.data, size};
    cursor->rest = (struct bytes){taken.data + size, cursor->rest.size - size};
    return taken;
}

void cursor_copy(struct cursor *cursor, void *data, size_t size)
{
    struct bytes taken = cursor_take(cursor, size);
    if (taken.size == size)
        memcpy(data, taken.data, size);
    else
        memset(data, 0, size);
}

uint64_t cursor_number(struct cursor *cursor)
{
    uint64_t number = 0;
    for (int shift = 0; cursor_require(cursor, cursor_has_more(cursor) && shift < 64); shift += 7) {
        unsigned char digit = (unsigned char)*cursor_take(cursor, 1).data;
        number |= (uint64_t)(digit & 0x7f) << shift;
        if (digit < 0x80)
            return number;
    }
    return 0;
}

int cursor_int(struct cursor *cursor)
{
    return (int)(unsigned)cursor_number(cursor);
}

int cursor_below(struct cursor *cursor, int end)
{
    int number = cursor_int(cursor);
    return cursor_require(cursor, number >= 0 && number < end) ? number : 0;
}

int cursor_count(struct cursor *cursor)
{
    int count = cursor_below(cursor, INT_MAX);
    return cursor_require(cursor, (size_t)count <= cursor->rest.size) ? count : 0;
}

double cursor_double(struct cursor *cursor)
{
    double number;
    cursor_copy(cursor, &number, sizeof number);
    return number;
}

const char *cursor_string(struct cursor *cursor)
{
    size_t length = cursor_has_more(cursor) ? strnlen(cursor->rest.data, cursor->rest.size) : 0;
    return cursor_take(cursor, length + 1).data;
}

struct bytes cursor_bytes(struct cursor *cursor)
{
    uint32_t size;
    cursor_copy(cursor, &size, sizeof size);
    return cursor_take(cursor, size);
}

struct range cursor_range(struct cursor *cursor, int end)
{
    struct range range;
    cursor_copy(cursor, &range, sizeof range);
    bool is_sound = range.first >= 0 && range.first <= range.last && range.last < end;
    return cursor_require(cursor, is_sound) ? range : (struct range){0};
}

bool cursor_add_ranges(struct bytes ranges, int end, struct rangeset *set)
{
    struct cursor cursor = cursor_over(ranges);
    while (cursor_has_more(&cursor)) {
        struct range range = cursor_range(&cursor, end);
        cursor_require(&cursor, rangeset_add(set, range.first, range.last));
    }
    return !cursor.has_failed;
}
