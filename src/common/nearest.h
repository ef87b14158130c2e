/* Finds the real name that a mistyped one is closest to. */
#ifndef PVARIUM_COMMON_NEAREST_H
#define PVARIUM_COMMON_NEAREST_H

enum {
    NEAREST_NAME_SIZE = 128 /* longer names are compared by their beginning */
};

/* Start from {.typed = ...} and offer every real name. `name` is empty until one was offered. */
struct nearest {
    const char *typed;
    char name[NEAREST_NAME_SIZE];
    int distance; /* in single-letter edits, ignoring case */
};

void nearest_offer(struct nearest *nearest, const char *name);

/* ": did you mean NAME?", or "." if no name is close. */
struct suggestion {
    char text[NEAREST_NAME_SIZE + 32];
};
struct suggestion nearest_suggest(const struct nearest *nearest);

#endif
