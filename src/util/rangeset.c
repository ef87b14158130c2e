#include "util/rangeset.h"

#include "util/array.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <sys/param.h>

/* The index of the first range that ends at or after `member`. */
static int first_reaching(const struct rangeset *set, int member)
{
    int low = 0, high = set->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (set->ranges[middle].last < member)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool rangeset_add(struct rangeset *set, int first, int last)
{
    int begin = first_reaching(set, first - 1), end = begin;
    for (; end < set->count && set->ranges[end].first - 1 <= last; end++) {
        first = MIN(first, set->ranges[end].first);
        last = MAX(last, set->ranges[end].last);
    }
    if (end == begin) {
        struct range *grown = array_grow(set->ranges, set->count, sizeof *grown);
        if (!grown)
            return false;
        set->ranges = grown;
    }
    memmove(&set->ranges[begin + 1], &set->ranges[end],
            (size_t)(set->count - end) * sizeof *set->ranges);
    set->ranges[begin] = (struct range){first, last};
    set->count += 1 - (end - begin);
    return true;
}

/* Returns -1 unless a member stands at the cursor. */
static int take_member(const char **cursor)
{
    if (!isdigit((unsigned char)**cursor))
        return -1;
    char *end;
    long long member = strtoll(*cursor, &end, 10);
    *cursor = end;
    return member < INT_MAX ? (int)member : -1;
}

bool rangeset_add_text(struct rangeset *set, const char *text)
{
    if (*text == '\0')
        return true;
    do {
        int first = take_member(&text), last = first;
        if (*text == '-') {
            text++;
            last = take_member(&text);
        }
        if (first < 0 || last < first || !rangeset_add(set, first, last))
            return false;
    } while (*text++ == ',');
    return text[-1] == '\0';
}

bool rangeset_add_difference(struct rangeset *set, const struct rangeset *these,
                             const struct rangeset *but_not_these)
{
    for (int i = 0; i < these->count; i++) {
        struct range left = these->ranges[i];
        for (int j = first_reaching(but_not_these, left.first); j < but_not_these->count; j++) {
            struct range hole = but_not_these->ranges[j];
            if (hole.first > left.last)
                break;
            if (hole.first > left.first && !rangeset_add(set, left.first, hole.first - 1))
                return false;
            left.first = hole.last + 1;
        }
        if (left.first <= left.last && !rangeset_add(set, left.first, left.last))
            return false;
    }
    return true;
}

bool rangeset_contains(const struct rangeset *set, int member)
{
    int index = first_reaching(set, member);
    return index < set->count && set->ranges[index].first <= member;
}

int rangeset_size(const struct rangeset *set)
{
    int size = 0;
    for (int i = 0; i < set->count; i++)
        size += set->ranges[i].last - set->ranges[i].first + 1;
    return size;
}

void rangeset_print(const struct rangeset *set, struct text *text)
{
    struct range_writer writer = {.text = text};
    for (int i = 0; i < set->count; i++)
        range_writer_add(&writer, set->ranges[i].first, set->ranges[i].last);
    range_writer_finish(&writer);
}

void rangeset_clear(struct rangeset *set)
{
    free(set->ranges);
    *set = (struct rangeset){0};
}

void range_writer_add(struct range_writer *writer, int first, int last)
{
    if (writer->started && first - 1 <= writer->pending.last) {
        writer->pending.last = last;
        return;
    }
    if (writer->started) {
        range_writer_finish(writer);
        text_append(writer->text, ",");
    }
    writer->pending = (struct range){first, last};
    writer->started = true;
}

void range_writer_finish(struct range_writer *writer)
{
    if (!writer->started)
        return;
    text_append(writer->text, "%d", writer->pending.first);
    if (writer->pending.last > writer->pending.first)
        text_append(writer->text, "-%d", writer->pending.last);
}
