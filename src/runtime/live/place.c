#include "runtime/live/place.h"

#include "common/log.h"
#include "common/random.h"
#include "common/scheduler.h"
#include "mpit/client/reading.h"
#include "record/expiry.h"
#include "record/run_files.h"
#include "runtime/live/vote.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

VOTE_CAN_SPREAD(struct job_name);

/* One allocation may run many jobs, so all but the first try have their number at the end. */
static void propose_id(int try, char id[RUN_DIR_ID_SIZE])
{
    struct text text = {.data = id, .size = RUN_DIR_ID_SIZE};
    if (!scheduler_append_job_id(&text))
        text_append(&text, "%d", getpid());
    if (try > 1)
        text_append(&text, "-%d", try);
    text_make_plain(id);
}

static void warn(const struct place *place)
{
    log_message("cannot publish live job %s, which goes on: %s", place->name.id, place->trouble);
}

static void note_trouble(struct place *place, const char *trouble)
{
    if (place->trouble[0])
        return;
    text_append(&TEXT_IN(place->trouble), "%s", trouble);
    if (place->may_warn)
        warn(place);
}

/* Returns 0 or an errno value. */
static int try_claim(const struct place *place)
{
    int job = run_dir_claim_job(place->root, place->name.id, place->name.token, &(struct text){0});
    if (job < 0)
        return errno;
    close(job);
    return 0;
}

static bool is_first_on_host(int rank)
{
    char *ranks = raw_value_of_pvar("map_host_ranks", MPI_T_PVAR_CLASS_GENERIC, &(int){0});
    bool is_first = (ranks ? strtol(ranks, NULL, 10) : 0) == rank;
    free(ranks);
    return is_first;
}

void place_choose(struct place *place, int rank, const struct provider_services *services)
{
    char *directory = raw_value_of_cvar(RUN_DIR_CVAR);
    run_dir_locate(directory, place->root);
    free(directory);
    place->rank = rank;
    if (is_first_on_host(rank))
        run_dir_expire(place->root);
    for (int try = 0;;) {
        place->name.token = (int64_t)(random_word() >> 1);
        while (rank == 0 && (propose_id(++try, place->name.id), try_claim(place) == EEXIST))
            ;
        vote_spread(services, &place->name, sizeof place->name, rank == 0);
        int error = try_claim(place);
        if (!vote_any(services, error == EEXIST))
            return;
        if (!error)
            run_dir_remove_job(place->root, place->name.id);
    }
}

void place_begin_warning(struct place *place, const struct provider_services *services)
{
    int64_t first = vote_least(services, place->trouble[0] ? place->rank : INT64_MAX);
    if (first == place->rank)
        warn(place);
    place->may_warn = first == INT64_MAX && is_first_on_host(place->rank);
}

int place_open(struct place *place)
{
    char trouble[sizeof place->trouble];
    int job = run_dir_claim_job(place->root, place->name.id, place->name.token, &TEXT_IN(trouble));
    if (job < 0)
        note_trouble(place, trouble);
    else if (place->has_published && !place_holds(place, job, RUN_DIR_RANK_PREFIX))
        place_check(place, ENOENT);
    return job;
}

bool place_check(struct place *place, int error)
{
    char trouble[sizeof place->trouble];
    if (error) {
        text_append(&TEXT_IN(trouble), "%.1000s: %s", place->root,
                    error == ENOENT ? "its files were removed" : strerror(error));
        note_trouble(place, trouble);
    }
    return !error;
}

bool place_write(struct place *place, int job, const char *prefix, json_t *documents)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(prefix, place->rank, name);
    bool is_written = place_check(place, run_dir_write_documents(job, name, documents));
    json_decref(documents);
    place->has_published |= is_written && strcmp(prefix, RUN_DIR_RANK_PREFIX) == 0;
    return is_written;
}

bool place_holds(const struct place *place, int job, const char *prefix)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(prefix, place->rank, name);
    return run_dir_holds(job, name);
}

static void remove_file(const struct place *place, int job, const char *prefix)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(prefix, place->rank, name);
    unlinkat(job, name, 0);
}

void place_leave(struct place *place)
{
    int job = run_dir_claim_job(place->root, place->name.id, place->name.token, &(struct text){0});
    if (job < 0)
        return;
    remove_file(place, job, RUN_DIR_RANK_PREFIX);
    remove_file(place, job, RUN_DIR_CVARS_PREFIX);
    if (!run_dir_holds_any(job, RUN_DIR_RANK_PREFIX))
        run_dir_remove_job(place->root, place->name.id);
    close(job);
}
