#include "modules/dims/dims.h"

const char *dims_fault_text(enum dims_fault fault)
{
    static const char *const texts[] = {
        [DIMS_OK] = "no fault",
        [DIMS_BAD_ARGUMENT] = "no number may be negative",
        [DIMS_NO_NODES] = "a grid needs at least one node",
        [DIMS_INDIVISIBLE] = "the product of the fixed entries does not divide the node count",
        [DIMS_NOTHING_FREE] = "no entry is free, and the fixed ones make too small a grid",
    };
    return texts[fault];
}
