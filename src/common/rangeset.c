#include "common/rangeset.h"

#include "common/array.h"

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
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an empty set has no such index */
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

static const char *past_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Returns -1 unless a member stands at the cursor, perhaps between blanks. */
static int take_member(const char **cursor)
{
    *cursor = past_blanks(*cursor);
    if (!isdigit((unsigned char)**cursor))
        return -1;
    char *end;
    long long member = strtoll(*cursor, &end, 10);
    *cursor = past_blanks(end);
    return member < INT_MAX ? (int)member : -1;
}

/* Lists the ranges in the text's order. */
static bool take_ranges(const char *text, struct range **ranges, int *count)
{
    do {
        int first = take_member(&text), last = first;
        if (*text == '-') {
            text++;
            last = take_member(&text);
        }
        struct range *grown =
            first < 0 || last < first ? NULL : array_grow(*ranges, *count, sizeof *grown);
        if (!grown)
            return false;
        grown[(*count)++] = (struct range){first, last};
        *ranges = grown;
    } while (*text++ == ',');
    return text[-1] == '\0';
}

static int order_by_first(const void *a, const void *b)
{
    return ((const struct range *)a)->first - ((const struct range *)b)->first;
}

bool rangeset_add_text(struct rangeset *set, const char *text)
{
    if (*past_blanks(text) == '\0')
        return true;
    struct range *ranges = NULL;
    int count = 0;
    bool ok = take_ranges(text, &ranges, &count);
    if (ok) /* or a long descending list would take quadratic time */
        qsort(ranges, (size_t)count, sizeof *ranges, order_by_first);
    for (int i = 0; ok && i < count; i++)
        ok = rangeset_add(set, ranges[i].first, ranges[i].last);
    free(ranges);
    return ok;
}

bool rangeset_add_difference(struct rangeset *set, const struct rangeset *these,
                             const struct rangeset *but_not_these)
{
    for (int i = 0; i < these->count; i++) {
        struct range left = these->ranges[i];
        for (int j = first_reaching(but_not_these, left.first); j < but_not_these->count; j++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): as in rangeset_add */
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

bool rangeset_add_intersection(struct rangeset *set, const struct rangeset *these,
                               const struct rangeset *and_these)
{
    struct rangeset apart = {0};
    bool ok = rangeset_add_difference(&apart, these, and_these) &&
              rangeset_add_difference(set, these, &apart);
    rangeset_clear(&apart);
    return ok;
}

bool rangeset_add_all(struct rangeset *set, const struct rangeset *these)
{
    return rangeset_add_difference(set, these, &(struct rangeset){0});
}

bool rangeset_remove_all(struct rangeset *set, const struct rangeset *these)
{
    struct rangeset left = {0};
    bool ok = rangeset_add_difference(&left, set, these);
    rangeset_clear(set);
    *set = left;
    return ok;
}

bool rangeset_contains(const struct rangeset *set, int member)
{
    int index = first_reaching(set, member);
    return index < set->count && set->ranges[index].first <= member;
}

bool rangeset_includes(const struct rangeset *set, const struct rangeset *subset)
{
    for (int i = 0; i < subset->count; i++) {
        int index = first_reaching(set, subset->ranges[i].last);
        if (index == set->count || set->ranges[index].first > subset->ranges[i].first)
            return false;
    }
    return true;
}

int rangeset_last(const struct rangeset *set)
{
    return set->count > 0 ? set->ranges[set->count - 1].last : -1;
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

char *rangeset_to_string(const struct rangeset *set)
{
    struct text measured = {0};
    rangeset_print(set, &measured);
    struct text text = {.data = calloc(measured.length + 1, 1), .size = measured.length + 1};
    if (text.data)
        rangeset_print(set, &text);
    return text.data;
}

void rangeset_print_briefly(const struct rangeset *set, char brief[RANGESET_BRIEF_SIZE])
{
    struct text text = {.data = brief, .size = RANGESET_BRIEF_SIZE};
    brief[0] = '\0';
    rangeset_print(set, &text);
    if (!text_fits(&text))
        memcpy(memrchr(brief, ',', RANGESET_BRIEF_SIZE - strlen(",..")), ",..", sizeof ",..");
}

int rangeset_next(const struct rangeset *set, int after)
{
    int index = first_reaching(set, after + 1);
    return index < set->count ? MAX(set->ranges[index].first, after + 1) : -1;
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
