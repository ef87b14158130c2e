#include "pvarium/helper/bench/data.h"

#include <sys/param.h>

enum {
    MOST_LARGE_FACTORS = 8
};

MPI_Datatype bench_datatype(const struct bench_options *options)
{
    return options->type == BENCH_INT ? MPI_INT : MPI_DOUBLE;
}

MPI_Op bench_operation(const struct bench_options *options)
{
    return options->op == BENCH_SUM ? MPI_SUM : options->op == BENCH_PRODUCT ? MPI_PROD : MPI_MAX;
}

/* A rank that is missed or taken twice changes each sum, and each product's sign. */
static int given(enum bench_op op, int ranks, int rank, int index)
{
    int turn = (rank + index) % ranks;
    if (op == BENCH_PRODUCT)
        return turn < MOST_LARGE_FACTORS ? -2 - (index >> turn & 1) : -1;
    return 1 + index + (op == BENCH_MAX ? turn : turn % 7);
}

static int combined(enum bench_op op, int a, int b)
{
    if (op == BENCH_MAX)
        return MAX(a, b);
    return op == BENCH_SUM ? a + b : a * b;
}

struct pattern pattern_of_ranks(const struct bench_options *options, int ranks, int first, int last)
{
    bool is_int = options->type == BENCH_INT;
    struct pattern pattern = {.element_size = is_int ? sizeof(int) : sizeof(double)};
    for (int index = 0; index < PATTERN_LENGTH; index++) {
        int value = given(options->op, ranks, first, index);
        for (int rank = first + 1; rank <= last; rank++)
            value = combined(options->op, value, given(options->op, ranks, rank, index));
        if (is_int)
            pattern.elements.ints[index] = value;
        else
            pattern.elements.doubles[index] = value;
    }
    return pattern;
}

static size_t bytes_of_period(const struct pattern *pattern, int elements_left)
{
    return pattern->element_size * (size_t)MIN(elements_left, PATTERN_LENGTH);
}

void pattern_fill(const struct pattern *pattern, void *vector, int count)
{
    for (int left = count; left > 0; left -= PATTERN_LENGTH)
        vector = mempcpy(vector, &pattern->elements, bytes_of_period(pattern, left));
}

bool pattern_matches(const struct pattern *pattern, const void *vector, int count)
{
    const char *period = vector;
    for (int left = count; left > 0; left -= PATTERN_LENGTH) {
        size_t bytes = bytes_of_period(pattern, left);
        if (memcmp(period, &pattern->elements, bytes) != 0)
            return false;
        period += bytes;
    }
    return true;
}
