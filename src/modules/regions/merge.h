/* A table whose names are those of regions. The rows of a region are the regions within it. */
#ifndef PVARIUM_MODULES_REGIONS_MERGE_H
#define PVARIUM_MODULES_REGIONS_MERGE_H

#include "profile/module_merge.h"
#include "profile/table.h"

enum {
    FIGURE_MPI_TIME = FIGURE_BYTES,
    FIGURE_USEFUL_TIME = FIGURE_LONGEST
};

enum region_cell {
    REGION_MPI,
    /* These have only `calls`. */
    REGION_LEFT_OPEN,
    REGION_STRAY_ENDS
};

extern const struct module_merge regions_merge;

#endif
