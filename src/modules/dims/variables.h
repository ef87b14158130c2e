/* The DIMS category. */
#ifndef PVARIUM_MODULES_DIMS_VARIABLES_H
#define PVARIUM_MODULES_DIMS_VARIABLES_H

#include "mpit/registry/stopwatch.h"

#include <stdbool.h>

enum dims_engine {
    DIMS_ENGINE_AUTO,
    DIMS_ENGINE_OWN,
    DIMS_ENGINE_HOST
};

struct dims_variables {
    struct stopwatch factoring, listing, sorting, guessing, balancing, dividing;
    uint64_t calls, steps, cuts, divisions, host_unbalanced;
    struct pvarium_event grid_chosen;
    bool verbose;
    int engine;
};

extern struct dims_variables dims_variables;
extern const struct pvarium_table dims_table;

/* Counts the call if the two grids differ, since ours is the best. */
void dims_compare_with_pmpi(int ndims, const int *theirs, const int *ours);

void dims_raise_grid_chosen(int nnodes, int ndims, const int *dims, bool is_hosts,
                            enum pvarium_safety safety);

#endif
