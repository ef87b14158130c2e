/* How a module's part of a profile merges. This much of a module runs both in the job and outside,
 * so it uses neither MPI nor JSON. */
#ifndef PVARIUM_PROFILE_MODULE_MERGE_H
#define PVARIUM_PROFILE_MODULE_MERGE_H

#include "common/arena.h"
#include "common/cursor.h"

#include <stdbool.h>
#include <stddef.h>

struct rank_values;
struct record_copy;

enum {
    MOST_MERGES = 16
};

/* An encoded part has one form, whether it is of one rank or of many. */
struct module_merge {
    const char *name;
    size_t size; /* of its merged part, which starts as zeros */

    /* Optional. Encodes one rank's part from what the module has sampled and from its tables in the
     * record, and may set the rank's pvars. Without it, what was sampled is the part. */
    void (*read)(struct rank_values *values, const struct record_copy *record,
                 struct cursor *sampled, struct buffer *part);

    /* Adds that of later ranks. The bytes do not last, and may be damaged. */
    void (*merge)(void *part, struct cursor *later, struct arena *arena);
    void (*encode)(const void *part, struct buffer *buffer);

    /* Optional. For the part of all ranks of one host, whose size should then not follow the job's.
     */
    void (*bound)(void *part, bool is_condensed, struct arena *arena);
};

/* From modules/list.def, and then NULL. */
extern const struct module_merge *const module_merges[];

static inline int module_merge_place(const struct module_merge *module)
{
    int place = 0;
    while (module_merges[place] != module)
        place++;
    return place;
}

#endif
