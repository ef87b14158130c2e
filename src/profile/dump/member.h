/* How the keys of a dump are declared, for the reader to check their types. */
#ifndef PVARIUM_PROFILE_DUMP_MEMBER_H
#define PVARIUM_PROFILE_DUMP_MEMBER_H

#include <stdbool.h>

enum type {
    TEXT,
    TEXTS,
    TRUTH,
    NUMBER,
    AMOUNT,
    AMOUNTS,
    JOB_SIZE,
    RANK,
    RANK_OR_NULL,
    RANKS,
    PEER,
    VALUE,
    VALUES_BY_RANK,
    NUMBERS_BY_RANK,
    STATISTIC,
    OBJECT,
    OBJECTS
};

/* A list of these ends with one that has no key. */
struct member {
    const char *key;
    enum type type;
    bool is_required;
    const struct member *members; /* of an object, or of each in an array */
};

/* clang-format off */
#define MAY(key, type) {key, type, false, NULL}
#define MUST(key, type) {key, type, true, NULL}
/* clang-format on */

#endif
