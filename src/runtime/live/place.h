/* The job's id, and this rank's way into the job's directory. */
#ifndef PVARIUM_RUNTIME_LIVE_PLACE_H
#define PVARIUM_RUNTIME_LIVE_PLACE_H

#include "record/run_dir.h"
#include "runtime/live_interface.h"

#include <jansson.h>

struct place {
    char root[PATH_MAX];
    struct job_name {
        int64_t token;
        char id[RUN_DIR_ID_SIZE];
    } name;
    int rank;
    char trouble[1200]; /* the first, or empty */
    bool may_warn;
    bool has_published;
};

/* Collective. Makes room, and finds an id that no other job has on any host. */
void place_choose(struct place *place, int rank, const struct provider_services *services);

/* Collective, after the first snapshot. One rank tells of any trouble so far. If there was none,
 * the first rank of each host will tell of the first that it meets. */
void place_begin_warning(struct place *place, const struct provider_services *services);

/* The job's directory, made anew if it has gone, or -1. The caller closes it. */
int place_open(struct place *place);

/* Takes an errno value, and returns whether it was 0. */
bool place_check(struct place *place, int error);

/* The rank's own files go by a prefix. Writing takes `documents` over. */
bool place_write(struct place *place, int job, const char *prefix, json_t *documents);
bool place_holds(const struct place *place, int job, const char *prefix);

/* Removes this rank's files, and the rest if they were the last. */
void place_leave(struct place *place);

#endif
