/* A set of ranks or hosts, kept and written as ascending ranges: "0-3,8". */
#ifndef PVARIUM_COMMON_RANGESET_H
#define PVARIUM_COMMON_RANGESET_H

#include "common/text.h"

struct range {
    int first, last;
};

/* Zeroed is empty. Members lie in 0 .. INT_MAX - 1. */
struct rangeset {
    struct range *ranges;
    int count;
};

/* 0 to count - 1, for reading only. */
#define RANGESET_BELOW(count) ((struct rangeset){&(struct range){0, (count)-1}, 1})

/* These return false when out of memory, or for malformed text. The set stays valid. */
bool rangeset_add(struct rangeset *set, int first, int last);
bool rangeset_add_text(struct rangeset *set, const char *text);
bool rangeset_add_difference(struct rangeset *set, const struct rangeset *these,
                             const struct rangeset *but_not_these);
bool rangeset_add_intersection(struct rangeset *set, const struct rangeset *these,
                               const struct rangeset *and_these);
bool rangeset_add_all(struct rangeset *set, const struct rangeset *these);
bool rangeset_remove_all(struct rangeset *set, const struct rangeset *these);

bool rangeset_contains(const struct rangeset *set, int member);
bool rangeset_includes(const struct rangeset *set, const struct rangeset *subset);
int rangeset_size(const struct rangeset *set);
int rangeset_last(const struct rangeset *set);            /* -1 if it is empty */
int rangeset_next(const struct rangeset *set, int after); /* -1 if there is none */
void rangeset_clear(struct rangeset *set);

void rangeset_print(const struct rangeset *set, struct text *text);

/* For the caller to free. NULL when out of memory. */
char *rangeset_to_string(const struct rangeset *set);

/* As many ranges as fit, and then ",..". */
enum {
    RANGESET_BRIEF_SIZE = 48
};
void rangeset_print_briefly(const struct rangeset *set, char brief[RANGESET_BRIEF_SIZE]);

/* Writes ascending members, repeats allowed, in the same form without allocating. */
struct range_writer {
    struct text *text;
    struct range pending;
    bool started;
};

void range_writer_add(struct range_writer *writer, int first, int last);
void range_writer_finish(struct range_writer *writer);

#endif
