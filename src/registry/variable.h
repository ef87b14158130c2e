/* The rows that declare variables. Everything else about a variable follows from its row. */
#ifndef PVARIUM_REGISTRY_VARIABLE_H
#define PVARIUM_REGISTRY_VARIABLE_H

#include "registry/meters.h"
#include "util/array.h"
#include "util/text.h"

enum pvar_kind {
    PVAR_KIND_COUNTER,
    PVAR_KIND_TIMER,
    PVAR_KIND_INTEGER,
    PVAR_KIND_TEXT
};

/* A read-only performance variable. Its callbacks may run in a signal handler. */
struct pvar {
    const char *name;
    const char *description;
    const char *unit;
    enum pvar_kind kind;
    struct counter *counter;
    struct timer *timer;
    int (*integer)(void);
    void (*print)(struct text *text);
    size_t (*growth)(void); /* by how many bytes the printed text may yet grow */
};

#define PVAR_ROW(NAME, UNIT, DESCRIPTION, ...)                                                     \
    {                                                                                              \
        .name = (NAME), .unit = (UNIT), .description = (DESCRIPTION), __VA_ARGS__                  \
    }
#define PVAR_COUNTER(NAME, COUNTER, UNIT, DESCRIPTION)                                             \
    PVAR_ROW(NAME, UNIT, DESCRIPTION, .kind = PVAR_KIND_COUNTER, .counter = (COUNTER))
#define PVAR_TIMER(NAME, TIMER, DESCRIPTION)                                                       \
    PVAR_ROW(NAME, "seconds", DESCRIPTION, .kind = PVAR_KIND_TIMER, .timer = (TIMER))
#define PVAR_INTEGER(NAME, READ, UNIT, DESCRIPTION)                                                \
    PVAR_ROW(NAME, UNIT, DESCRIPTION, .kind = PVAR_KIND_INTEGER, .integer = (READ))
#define PVAR_TEXT(NAME, PRINT, GROWTH, DESCRIPTION)                                                \
    PVAR_ROW(NAME, "none", DESCRIPTION, .kind = PVAR_KIND_TEXT, .print = (PRINT),                  \
             .growth = (GROWTH))

/* Named values, numbered from 0. */
struct choices {
    const char *name;
    const char *const *items;
    int count;
};

extern const struct choices boolean_choices;

enum cvar_scope {
    CVAR_LOCAL,
    CVAR_EQUAL_ON_ALL_RANKS
};

/* A control variable: one of `choices` held in `number`, or else a string held in `string`. */
struct cvar {
    const char *name;
    const char *description;
    enum cvar_scope scope;
    bool fixed_by_init;
    /* The names of a host cvar whose setting also sets this one. A later name outweighs. */
    const char *follows[3];
    const struct choices *choices;
    _Atomic int *number;
    char *string;
    int string_size;
};

struct category {
    const char *name;
    const char *description;
    const struct pvar *pvars;
    int pvar_count;
    const struct cvar *cvars;
    int cvar_count;
};

#define CATEGORY_PVARS(ROWS) .pvars = (ROWS), .pvar_count = ARRAY_LENGTH(ROWS)
#define CATEGORY_CVARS(ROWS) .cvars = (ROWS), .cvar_count = ARRAY_LENGTH(ROWS)

#endif
