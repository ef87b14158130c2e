#include "profile/document/statistics.h"

#include "common/json_values.h"

#include <math.h>
#include <stdlib.h>

enum statistic {
    SUM,
    MINIMUM,
    MAXIMUM,
    STATISTICS
};
static const char *const keys[STATISTICS] = {[SUM] = "sum", [MINIMUM] = "min", [MAXIMUM] = "max"};

/* A sum that has overflowed is null, and stays so. */
static struct exact_number number_from(const json_t *value)
{
    return (struct exact_number){json_is_integer(value), json_integer_value(value),
                                 json_is_number(value) ? json_number_value(value) : NAN};
}

static bool is_less(struct exact_number a, struct exact_number b)
{
    return a.is_integer && b.is_integer ? a.integer < b.integer : a.real < b.real;
}

static void reduce(struct reduction *reduction, const json_t *const values[STATISTICS], int times)
{
    if (!json_is_number(values[MINIMUM]))
        return;
    struct exact_number added = number_from(values[SUM]), *sum = &reduction->sum;
    struct exact_number min = number_from(values[MINIMUM]), max = number_from(values[MAXIMUM]);
    if (!reduction->has_any)
        *reduction = (struct reduction){true, {.is_integer = true}, min, max};
    sum->real += added.real * times;
    sum->is_integer = sum->is_integer && added.is_integer &&
                      !__builtin_mul_overflow(added.integer, times, &added.integer) &&
                      !__builtin_add_overflow(sum->integer, added.integer, &sum->integer);
    if (is_less(min, reduction->min))
        reduction->min = min;
    if (is_less(reduction->max, max))
        reduction->max = max;
}

static bool add(struct statistics *statistics, const json_t *const values[STATISTICS], int times)
{
    size_t length = json_array_size(values[MINIMUM]);
    if (length > statistics->length) {
        struct reduction *grown = reallocarray(statistics->elements, length, sizeof *grown);
        if (!grown)
            return false;
        memset(grown + statistics->length, 0, (length - statistics->length) * sizeof *grown);
        statistics->elements = grown;
        statistics->length = length;
    }
    reduce(&statistics->scalar, values, times);
    for (size_t i = 0; i < length; i++)
        reduce(&statistics->elements[i],
               (const json_t *[]){json_array_get(values[SUM], i),
                                  json_array_get(values[MINIMUM], i),
                                  json_array_get(values[MAXIMUM], i)},
               times);
    return true;
}

bool statistics_add(struct statistics *statistics, const json_t *value, int ranks)
{
    return add(statistics, (const json_t *[]){value, value, value}, ranks);
}

bool statistics_add_part(struct statistics *statistics, const json_t *part)
{
    const json_t *values[STATISTICS];
    for (enum statistic statistic = SUM; statistic < STATISTICS; statistic++)
        values[statistic] = json_object_get(part, keys[statistic]);
    return add(statistics, values, 1);
}

static json_t *figure_to_json(const struct reduction *reduction, enum statistic statistic)
{
    struct exact_number number = statistic == SUM       ? reduction->sum
                                 : statistic == MINIMUM ? reduction->min
                                                        : reduction->max;
    if (!reduction->has_any)
        return json_null();
    return number.is_integer ? json_integer(number.integer) : json_from_double(number.real);
}

void statistics_put(json_t **pvar, const struct statistics *statistics)
{
    for (enum statistic statistic = SUM; statistic < STATISTICS; statistic++) {
        json_t *result =
            statistics->length > 0 ? json_array() : figure_to_json(&statistics->scalar, statistic);
        for (size_t i = 0; i < statistics->length; i++)
            json_push(&result, figure_to_json(&statistics->elements[i], statistic));
        json_put(pvar, keys[statistic], result);
    }
}

void statistics_clear(struct statistics *statistics)
{
    free(statistics->elements);
}
