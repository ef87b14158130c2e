/* What a rank adds to its counters about once a second: all that has no fixed size, or that takes
 * a call to read. */
#ifndef PVARIUM_RECORD_SAMPLE_H
#define PVARIUM_RECORD_SAMPLE_H

#include "common/cursor.h"

#include <stdbool.h>
#include <stdint.h>

/* The variables of pvarium and of libraries, and those of the MPI library. */
enum {
    VARIABLE_GROUPS = 2
};

struct job_facts {
    int ranks;
    int64_t started; /* since 1970 */
    bool is_spawned;
    int64_t token; /* tells this run from all others */
    int user, cores_per_rank;
    const char *id, *account; /* the scheduler's, or empty */
    const char *mpi;
    struct bytes command; /* a string for each word */
};

struct sample {
    struct job_facts job;
    const char *host;

    /* Ranks share the descriptions that they have at the start, as files that go by their hash. */
    struct variable_group {
        uint64_t catalog;       /* or 0 */
        struct bytes variables; /* those that follow the catalog's */
        struct bytes readings;  /* one for each of both */
    } groups[VARIABLE_GROUPS];

    struct bytes changes; /* by id */
    struct bytes parts;   /* a name and its bytes for each module */
};

void job_facts_put(struct buffer *buffer, const struct job_facts *job);
struct job_facts job_facts_take(struct cursor *cursor);

void sample_put(struct buffer *buffer, const struct sample *sample);
bool sample_decode(struct bytes encoded, struct sample *sample);

#endif
