/* A set of ranks or hosts, kept and written as ascending ranges: "0-3,8". */
#ifndef PVARIUM_UTIL_RANGESET_H
#define PVARIUM_UTIL_RANGESET_H

#include "util/text.h"

struct range {
    int first, last;
};

/* Zeroed is empty. Members lie in 0 .. INT_MAX - 1. */
struct rangeset {
    struct range *ranges;
    int count;
};

/* These return false when out of memory, or for malformed text. The set stays valid. */
bool rangeset_add(struct rangeset *set, int first, int last);
bool rangeset_add_text(struct rangeset *set, const char *text);
bool rangeset_add_difference(struct rangeset *set, const struct rangeset *these,
                             const struct rangeset *but_not_these);

bool rangeset_contains(const struct rangeset *set, int member);
int rangeset_size(const struct rangeset *set);
void rangeset_print(const struct rangeset *set, struct text *text);
void rangeset_clear(struct rangeset *set);

/* Writes ascending members, repeats allowed, in the same form without allocating. */
struct range_writer {
    struct text *text;
    struct range pending;
    bool started;
};

void range_writer_add(struct range_writer *writer, int first, int last);
void range_writer_finish(struct range_writer *writer);

#endif
