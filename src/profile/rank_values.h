/* All that one rank's record says at one moment, whether the rank is running, ending or dead. */
#ifndef PVARIUM_PROFILE_RANK_VALUES_H
#define PVARIUM_PROFILE_RANK_VALUES_H

#include "profile/function_names.h"
#include "profile/module_merge.h"
#include "profile/table.h"
#include "record/copy.h"
#include "record/reading.h"
#include "record/sample.h"
#include "record/variable.h"

#include <stdbool.h>
#include <stdint.h>

struct catalog {
    struct variable *variables;
    int count;
};

/* It points into the bytes. Returns whether they are sound. */
bool catalog_decode(struct bytes encoded, struct catalog *catalog, struct arena *arena);

struct call_under_way {
    char function[FUNCTION_NAME_SIZE];
    int peer; /* a world rank, or one of activity.h's words */
    double seconds;
    bool has_site, is_polling;
    int tag;              /* negative for any */
    const char *request;  /* the function that posted what it waits for, or NULL */
    const char *members;  /* of its communicator, or NULL */
    struct bytes site;    /* from item_put_site */
    struct bytes regions; /* a string for each, from the innermost on */
};

struct rank_values {
    int rank;
    struct job_facts job;
    const char *host;

    double time;            /* of the figures, since 1970 */
    double seconds;         /* from MPI_Init to then */
    double elapsed, paused; /* the pvars time_since_init and time_paused */
    double age;             /* of its heartbeat */
    double idle_seconds;    /* since it was last seen in MPI */
    bool is_alive, is_counting, is_ending;
    struct ending ended;
    struct rates rates;

    struct call_under_way *calls;
    int call_count;
    double largest_message; /* an upper bound, of those counted. Known only if it is in a call. */
    int threads;            /* that have called MPI */

    struct rank_value {
        const struct variable *variable;
        struct bytes reading;
    } * items;
    int count;

    struct bytes changes;
    struct bytes parts[MOST_MERGES]; /* in the order of module_merges */
    struct arena *arena;             /* has all of this */
};

/* Gives the catalog with a sample's number for it, or NULL. Its variables are then left out. */
struct catalog_source {
    const struct catalog *(*find)(uint64_t number, void *context);
    void *context;
};

/* Returns whether the record and its sample are sound. */
bool rank_values_read(struct rank_values *values, const struct record_copy *record,
                      struct catalog_source catalogs, struct arena *arena);

/* These find one of pvarium's own variables. Its reading is FORM_ABSENT if there is none. */
struct reading rank_values_find(const struct rank_values *values, const char *name);
void rank_values_set(struct rank_values *values, const char *name, const struct buffer *reading);

/* Of a timer, which under PVARIUM_INTEGER_TIMERS counts nanoseconds. NaN if it has no number. */
double rank_value_seconds(const struct rank_value *value);
double rank_values_seconds(const struct rank_values *values, const char *name);

static inline struct table_owner rank_values_owner(const struct rank_values *values)
{
    return (struct table_owner){values->rank, values->job.ranks};
}

/* Its PVARIUM_DUMP_RANKS. */
int rank_values_limit(const struct rank_values *values);

/* Of its threads. Its function is empty if none is in a call. */
struct call_under_way rank_values_longest_call(const struct rank_values *values);

/* Whether it is a zero that a dump leaves out by default. */
bool rank_value_is_idle(const struct variable *variable, struct bytes reading);

#endif
