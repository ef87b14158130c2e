/* The communicators of some ranks. Encoded: whether any are missing, and then each kind's count and
 * its bytes, which are name, size, form, members, outside and inter. */
#ifndef PVARIUM_MODULES_COMMUNICATORS_MERGE_H
#define PVARIUM_MODULES_COMMUNICATORS_MERGE_H

#include "profile/module_merge.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct communicators_part {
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
