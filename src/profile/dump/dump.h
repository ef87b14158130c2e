/* A dump that has been checked and put in order, for every command that reads one. A lack of memory
 * ends the program. */
#ifndef PVARIUM_PROFILE_DUMP_DUMP_H
#define PVARIUM_PROFILE_DUMP_DUMP_H

#include "profile/connmap/connmap.h"
#include "profile/dump/traffic.h"

#include <jansson.h>

enum dump_need {
    DUMP_NEEDS_MAP,     /* fills in `root` and `map` only */
    DUMP_NEEDS_FIGURES, /* as the next, but it may lack the MPI library's cvars that are equal on
                           all ranks */
    DUMP_NEEDS_JOB      /* the map may have no hosts */
};

struct dump {
    json_t *root;
    const json_t *job;
    const json_t *pvars, *cvars; /* by name, and then by class */
    int ranks;
    struct connmap map;
    struct dump_traffic traffic;
    struct host_span *spans;
    int span_count;

    /* What a report is of, if not the whole job. */
    const json_t *region;
    double since; /* in seconds from MPI_Init */
};

/* Returns false with the place and the reason in `error`. Clear the dump either way. */
bool dump_read(int fd, enum dump_need need, struct dump *dump, struct text *error);
void dump_clear(struct dump *dump);

/* The same for JSON whose types are sound, which it takes over. */
bool dump_take(json_t *root, enum dump_need need, struct dump *dump, struct text *error);

/* These are borrowed, or NULL. */
const json_t *dump_own_pvar(const struct dump *dump, const char *name);
const json_t *dump_cvar(const struct dump *dump, const char *name);
const char *dump_host_of(const struct dump *dump, int rank);

/* The order of `pvars` and `cvars`. */
int dump_order_variables(const json_t *a, const json_t *b);

bool dump_is_complete(const struct dump *dump);

/* Whether it has distributions in place of each rank's values. */
bool dump_is_condensed(const struct dump *dump);

/* A member that holds ranks, without any that lie beyond the job. For the caller to clear. */
struct rangeset dump_ranks_at(const struct dump *dump, const json_t *object, const char *key);

/* The ranks that have values: all, unless it is a snapshot. For the caller to clear. */
struct rangeset dump_seen_ranks(const struct dump *dump);

#endif
