/* A table with two groups. A pair's name has a rank, and its peer or -1, and its time is the rank's
 * own estimate. A collective's name has its function, its communicator's members and the bytes of
 * item_put_comm. */
#ifndef PVARIUM_MODULES_WAITS_MERGE_H
#define PVARIUM_MODULES_WAITS_MERGE_H

#include "profile/module_merge.h"
#include "profile/table.h"

#define GROUP_OF_PAIRS "pairs"
#define GROUP_OF_COLLECTIVES "collectives"

enum {
    /* What a rank's collectives would have taken if each had been as its shortest. */
    FIGURE_SHORTEST_TIME = FIGURE_BYTES,
    FIGURE_TIME_OUTSIDE = FIGURE_LONGEST /* of MPI, in the whole job */
};

extern const struct module_merge waits_merge;

#endif
