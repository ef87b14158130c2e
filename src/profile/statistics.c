#include "profile/statistics.h"

#include <math.h>
#include <sys/stat.h>

static bool is_less(struct number a, struct number b)
{
    return a.is_integer && b.is_integer ? a.integer < b.integer : a.real < b.real;
}

static void reduce(struct reduction *reduction, struct reduction added, int times)
{
    if (!added.has_any)
        return;
    if (!reduction->has_any)
        *reduction = (struct reduction){true, {.is_integer = true}, added.min, added.max};
    struct number *sum = &reduction->sum;
    sum->real += added.sum.real * times;
    sum->is_integer = sum->is_integer && added.sum.is_integer &&
                      !__builtin_mul_overflow(added.sum.integer, times, &added.sum.integer) &&
                      !__builtin_add_overflow(sum->integer, added.sum.integer, &sum->integer);
    if (is_less(added.min, reduction->min))
        reduction->min = added.min;
    if (is_less(reduction->max, added.max))
        reduction->max = added.max;
}

static void lengthen(struct statistics *statistics, int length, struct arena *arena)
{
    if (length <= statistics->length)
        return;
    struct reduction *longer = arena_take(arena, (size_t)length * sizeof *longer);
    for (int i = 0; i < statistics->length; i++)
        longer[i] = statistics->elements[i];
    statistics->elements = longer;
    statistics->length = length;
}

void statistics_add(struct statistics *statistics, struct reading reading, int ranks,
                    struct arena *arena)
{
    bool is_array = reading.count != 1;
    if (is_array)
        lengthen(statistics, reading.count, arena);
    for (int i = 0; i < reading.count; i++) {
        struct number number = reading_next_number(&reading);
        reduce(is_array ? &statistics->elements[i] : &statistics->scalar,
               (struct reduction){!isnan(number.real), number, number, number}, ranks);
    }
}

void statistics_put(struct buffer *buffer, const struct statistics *statistics)
{
    buffer_put_int(buffer, statistics->length);
    buffer_append(buffer, &statistics->scalar, sizeof statistics->scalar);
    buffer_append(buffer, statistics->elements,
                  (size_t)statistics->length * sizeof *statistics->elements);
}

void statistics_merge(struct statistics *statistics, struct cursor *others, struct arena *arena)
{
    int length = cursor_count(others);
    lengthen(statistics, length, arena);
    for (int i = -1; i < length; i++) {
        struct reduction added;
        cursor_copy(others, &added, sizeof added);
        reduce(i < 0 ? &statistics->scalar : &statistics->elements[i], added, 1);
    }
}
