#include "modules/dims/shapes.h"

#include "common/text.h"
#include "mpit/registry/labels.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>

enum {
    SHAPE_SIZE = SHAPE_MOST_DIMENSIONS * sizeof "2147483647"
};

_Atomic double shapes_worst_ratio[SHAPE_SOURCES];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct shape {
    int ndims, dims[SHAPE_MOST_DIMENSIONS];
} shapes[SHAPE_SOURCES];

double shape_ratio(enum shape_source source, int ndims, const int *dims)
{
    int longest = 1, shortest_long = INT_MAX, long_sides = 0;
    for (int i = 0; i < ndims; i++) {
        if (dims[i] <= 1)
            continue;
        longest = MAX(longest, dims[i]);
        shortest_long = MIN(shortest_long, dims[i]);
        long_sides++;
    }
    bool counts_ones = long_sides < (source == SHAPE_OF_CART_CREATE ? MIN(ndims, 2) : ndims);
    return counts_ones || long_sides == 0 ? longest : (double)longest / shortest_long;
}

void shapes_note(enum shape_source source, int ndims, const int *dims)
{
    if (ndims < 1 || ndims > SHAPE_MOST_DIMENSIONS)
        return;
    struct shape *shape = &shapes[source];
    double ratio = shape_ratio(source, ndims, dims);
    if (ratio <= shapes_worst_ratio[source])
        return;
    pthread_mutex_lock(&lock);
    if (ratio > shapes_worst_ratio[source]) {
        shapes_worst_ratio[source] = ratio;
        shape->ndims = ndims;
        memcpy(shape->dims, dims, (size_t)ndims * sizeof *dims);
    }
    pthread_mutex_unlock(&lock);
}

static int read_shape(const struct pvarium_query *query, char *value)
{
    const struct shape *shape = query->context;
    struct text text = {.data = value, .size = SHAPE_SIZE};
    value[0] = '\0';
    pthread_mutex_lock(&lock);
    for (int i = 0; i < shape->ndims; i++)
        text_append(&text, "%s%d", i > 0 ? "x" : "", shape->dims[i]);
    pthread_mutex_unlock(&lock);
    return PVARIUM_OK;
}

static int size_of_shape(const struct pvarium_query *query)
{
    (void)query;
    return SHAPE_SIZE;
}

#define SHAPE(name, source, description)                                                           \
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, name, read_shape, size_of_shape, &shapes[source], NULL, \
                          description)

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_grids", "pvarium", "The shapes of process grids."),
    SHAPE("grid_of_dims_create", SHAPE_OF_DIMS_CREATE,
          "The most lopsided grid that MPI_Dims_create has chosen, such as 7x1, without the "
          "entries that the caller fixed."),
    SHAPE("grid_of_cart_create", SHAPE_OF_CART_CREATE,
          "The most lopsided grid that MPI_Cart_create was given."),
};

const struct pvarium_table shapes_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
