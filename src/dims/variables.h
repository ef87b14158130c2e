/* The DIMS category. */
#ifndef PVARIUM_DIMS_VARIABLES_H
#define PVARIUM_DIMS_VARIABLES_H

#include "registry/variable.h"

enum dims_engine {
    DIMS_ENGINE_AUTO,
    DIMS_ENGINE_OWN,
    DIMS_ENGINE_HOST
};

struct dims_variables {
    struct timer factoring, listing, sorting, guessing, balancing, dividing;
    struct counter calls, steps, cuts, divisions;
    _Atomic int verbose;
    _Atomic int engine;
};

extern struct dims_variables dims_variables;
extern const struct category dims_category;

#endif
