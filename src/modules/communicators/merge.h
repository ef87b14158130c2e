/* The communicators of some ranks. Encoded: the bytes of a table of the calls on each, whose names
 * are those of item_put_comm. Then whether any kinds are missing, and each kind's count and its
 * bytes, which are name, size, form, members, outside and inter. A rank samples all but the table.
 */
#ifndef PVARIUM_MODULES_COMMUNICATORS_MERGE_H
#define PVARIUM_MODULES_COMMUNICATORS_MERGE_H

#include "profile/module_merge.h"
#include "profile/table.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct communicators_part {
    struct table times;
    bool is_cut;
    size_t bytes;
    struct used_kind {
        struct bytes kind;
        uint64_t count;
    } * kinds;
    int count;
};

extern const struct module_merge communicators_merge;

#endif
