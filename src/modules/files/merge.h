/* A table whose names are paths, and whose cells are by access and size class. */
#ifndef PVARIUM_MODULES_FILES_MERGE_H
#define PVARIUM_MODULES_FILES_MERGE_H

#include "profile/module_merge.h"
#include "record/items.h"

/* Above the size class in a cell's id. A call that is neither a read nor a write has none. */
enum {
    ACCESS_SIZE_BITS = 2 * SIZE_UNKNOWN - 1,
    ACCESS_READS = 2 * SIZE_UNKNOWN,
    ACCESS_WRITES = ACCESS_READS << 1,
    ACCESS_IS_COLLECTIVE = ACCESS_READS << 2,
    ACCESS_IS_NONBLOCKING = ACCESS_READS << 3,
    ACCESS_ENDS = ACCESS_READS << 4 /* one that another call has begun */
};

extern const struct module_merge files_merge;

#endif
