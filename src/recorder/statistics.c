#include "recorder/statistics.h"

#include "client/json_values.h"

#include <sys/param.h>

enum statistic {
    SUM,
    MINIMUM,
    MAXIMUM
};

static const size_t whole_value = (size_t)-1;

static json_t *number_at(const json_t *per_rank, size_t rank, size_t element)
{
    json_t *value = json_array_get(per_rank, rank);
    if (element != whole_value)
        value = json_array_get(value, element);
    return json_is_number(value) ? value : NULL;
}

static json_t *sum_of(const json_t *per_rank, size_t element)
{
    json_int_t exact = 0;
    double rounded = 0;
    bool any = false, is_exact = true;
    for (size_t rank = 0; rank < json_array_size(per_rank); rank++) {
        const json_t *number = number_at(per_rank, rank, element);
        if (!number)
            continue;
        any = true;
        rounded += json_number_value(number);
        is_exact = is_exact && json_is_integer(number) &&
                   !__builtin_add_overflow(exact, json_integer_value(number), &exact);
    }
    if (!any)
        return json_null();
    return is_exact ? json_integer(exact) : json_from_double(rounded);
}

static bool is_less(const json_t *a, const json_t *b)
{
    if (json_is_integer(a) && json_is_integer(b))
        return json_integer_value(a) < json_integer_value(b);
    return json_number_value(a) < json_number_value(b);
}

static json_t *reduce(const json_t *per_rank, size_t element, enum statistic statistic)
{
    if (statistic == SUM)
        return sum_of(per_rank, element);
    json_t *best = NULL;
    for (size_t rank = 0; rank < json_array_size(per_rank); rank++) {
        json_t *number = number_at(per_rank, rank, element);
        if (number &&
            (!best || (statistic == MINIMUM ? is_less(number, best) : is_less(best, number))))
            best = number;
    }
    return best ? json_incref(best) : json_null();
}

void statistics_put(json_t **pvar, const json_t *per_rank)
{
    static const char *const keys[] = {[SUM] = "sum", [MINIMUM] = "min", [MAXIMUM] = "max"};
    size_t longest = 0;
    for (size_t rank = 0; rank < json_array_size(per_rank); rank++)
        longest = MAX(longest, json_array_size(json_array_get(per_rank, rank)));

    for (enum statistic statistic = SUM; statistic <= MAXIMUM; statistic++) {
        json_t *result = longest > 0 ? json_array() : reduce(per_rank, whole_value, statistic);
        for (size_t element = 0; element < longest; element++)
            json_push(&result, reduce(per_rank, element, statistic));
        json_put(pvar, keys[statistic], result);
    }
}
