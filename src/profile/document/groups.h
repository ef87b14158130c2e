/* Ranks grouped by a value that they share, in the order in which the values came. Functions that
 * return bool fail for lack of memory. */
#ifndef PVARIUM_PROFILE_DOCUMENT_GROUPS_H
#define PVARIUM_PROFILE_DOCUMENT_GROUPS_H

#include "profile/document/holders.h"

enum {
    GROUPS_MOST_IF_BOUNDED = 16
};

/* It is empty once the first two members are set. */
struct groups {
    const char *key; /* of a group's value in JSON */
    bool is_bounded; /* then later values are dropped, and lists of ranks are cut */
    struct value_group {
        json_t *value;
        struct holders holders;
    } * items;
    int count;
    json_t *index_by_hash; /* a value may differ on every rank, so no linear search */
};

bool groups_add(struct groups *groups, json_t *value, struct range ranks);

/* Those of other ranks, as groups_to_json has written them. */
bool groups_add_part(struct groups *groups, const json_t *part);

/* An array of objects with the value, "ranks" and, if they are bounded, "count". */
json_t *groups_to_json(const struct groups *groups);

void groups_clear(struct groups *groups);

#endif
