#include "runtime/recorder/place.h"

#include "common/log.h"
#include "common/scheduler.h"
#include "record/expiry.h"
#include "record/file.h"
#include "record/record.h"
#include "record/run_dir.h"
#include "record/run_files.h"
#include "runtime/recorder/sampler.h"
#include "runtime/variables.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

struct job_name {
    int64_t token;
    char id[RUN_DIR_ID_SIZE];
};

TEAM_CAN_SPREAD(struct job_name);

static struct {
    char root[PATH_MAX], path[PATH_MAX], file[PATH_MAX];
    struct job_name name;
    char trouble[1200]; /* the first, or empty */
    bool may_warn, has_file;
    struct buffer sample;
} place;

static void warn(void)
{
    log_message("cannot publish live job %s, which goes on: %s", place.name.id, place.trouble);
}

static void note_trouble(const char *trouble)
{
    if (place.trouble[0])
        return;
    text_append(&TEXT_IN(place.trouble), "%s", trouble);
    if (place.may_warn)
        warn();
}

/* Takes an errno value, and returns whether it was 0. In the program's locale, its text would be
 * looked up in a file. */
static bool check(int error)
{
    char trouble[sizeof place.trouble];
    if (error) {
        text_append(&TEXT_IN(trouble), "%.1000s: %s", place.root,
                    error == ENOENT ? "its files were removed"
                                    : strerror_l(error, text_c_locale()));
        note_trouble(trouble);
    }
    return !error;
}

/* One allocation may run many jobs, so all but the first try have their number at the end. */
static void propose_id(const struct job *job, int try)
{
    struct text text = TEXT_IN(place.name.id);
    if (!scheduler_append_job_id(&text))
        text_append(&text, "%lld",
                    job->is_apart && job->size > 1 ? job->token % 10000000LL : getpid());
    if (try > 1)
        text_append(&text, "-%d", try);
    text_make_plain(place.name.id);
}

static int open_job(struct text *error)
{
    return run_dir_claim_job(place.root, place.name.id, place.name.token, error);
}

/* Returns 0 or an errno value. */
static int try_claim(void)
{
    int job = open_job(&(struct text){0});
    if (job < 0)
        return errno;
    close(job);
    return 0;
}

/* Ranks that are apart find each other's directory by their token. */
static void choose_id(const struct job *job)
{
    struct team team = job->team;
    for (int try = 0;;) {
        place.name.token = job->token;
        while (team.place == 0 && (propose_id(job, ++try), try_claim() == EEXIST))
            continue;
        team_spread(team, &place.name, sizeof place.name, team.place == 0);
        int error = try_claim();
        if (team_all_agree(team, error != EEXIST))
            return;
        if (!error)
            run_dir_remove_job(place.root, place.name.id);
    }
}

static bool share_catalog(long long number, struct bytes descriptions, void *job)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(RUN_DIR_CATALOG_PREFIX, number, name);
    return run_dir_holds(*(int *)job, name) ||
           check(run_dir_write(*(int *)job, name, descriptions));
}

/* Returns the job's directory, or -1. */
static int open_with_catalogs(void)
{
    char trouble[sizeof place.trouble];
    int job = open_job(&TEXT_IN(trouble));
    if (job < 0)
        note_trouble(trouble);
    else
        sampler_share_catalogs(share_catalog, &job);
    return job;
}

/* Closes `job`. */
static bool make_file(int job, bool is_first)
{
    if (job < 0)
        return false;
    sampler_take(&place.sample);
    place.has_file =
        check(place.sample.has_failed
                  ? ENOMEM
                  : record_file_create(job, place.file, buffer_bytes(&place.sample), is_first));
    close(job);
    return place.has_file;
}

void place_take(const struct job *job)
{
    struct team team = job->team;
    bool is_first_on_host =
        job->hosts ? layout_offset_of(job->hosts, team.place) == 0 : team.place == 0;
    run_dir_locate(job_live_directory(), place.root);
    if (job->is_apart ? job->rank == 0 : is_first_on_host)
        run_dir_expire(place.root);
    choose_id(job);
    text_append(&TEXT_IN(place.path), "%s/" RUN_DIR_JOB_PREFIX "%s", place.root, place.name.id);
    text_append(&TEXT_IN(place.file), "%s/" RUN_DIR_RANK_PREFIX "%d", place.path, job->rank);

    /* The others then mostly find the catalogs there. */
    int directory = is_first_on_host ? open_with_catalogs() : -1;
    team_all_agree(team, true);
    make_file(is_first_on_host ? directory : open_with_catalogs(), true);

    /* One rank tells of any trouble so far. If there was none, the first rank of each host will
     * tell of the first that it meets. */
    int64_t first = team_least(team, place.trouble[0] ? team.place : INT64_MAX);
    if (first == team.place && (!job->is_apart || job->rank == 0))
        warn();
    place.may_warn = first == INT64_MAX && is_first_on_host;
}

const char *place_root(void)
{
    return place.root;
}

const char *place_id(void)
{
    return place.name.id;
}

bool place_has_file(void)
{
    return place.has_file;
}

const char *place_path(void)
{
    return place.path;
}

bool place_publish(bool samples)
{
    if (!place.has_file)
        return true;
    int error = 0;
    if (samples) {
        sampler_take(&place.sample);
        error =
            place.sample.has_failed ? ENOMEM : record_file_put_sample(buffer_bytes(&place.sample));
    }
    int sync_error = record_file_sync();
    check(sync_error ? sync_error : error);
    return sync_error != ENOENT;
}

bool place_take_again(void)
{
    return make_file(open_with_catalogs(), false);
}

void place_leave(void)
{
    int job = open_job(&(struct text){0});
    if (job < 0)
        return;
    place.has_file = false;
    unlinkat(job, basename(place.file), 0);
    if (!run_dir_holds_any(job, RUN_DIR_RANK_PREFIX))
        run_dir_remove_job(place.root, place.name.id);
    close(job);
}
