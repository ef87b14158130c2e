/* Hosts merge through copies of their records, in a directory beside the dump. Each adds its own
 * and writes the dump anew, unless another has done that since. */
#include "pvarium/rescue.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/io.h"
#include "common/log.h"
#include "common/outfile.h"
#include "common/spawn.h"
#include "profile/dump/json_values.h"
#include "pvarium/lookups.h"
#include "record/run_files.h"
#include "views/live/live_dump.h"
#include "views/report/endings.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SHARED_ID "0"

enum {
    SECONDS_FOR_OTHER_HOSTS = 30
};

void rescue_note_death(const struct rescue *rescue, int rank)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(RUN_DIR_RANK_PREFIX, rank, name);
    int directory = run_dir_open_job(rescue->root, rescue->id, &(struct text){0});
    int fd = openat(directory, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK);
    struct record_head head;
    if (pread(fd, &head, sizeof head, 0) == sizeof head && head.ended.how == ENDED_NOT_YET) {
        head.heartbeat = clock_nanoseconds();
        head.wall_time = clock_wall_seconds();
        head.ended = (struct ending){ENDED_UNKNOWN, 0, rank, head.wall_time};
        io_write_all(fd, (const char *)&head, sizeof head);
    }
    close(fd);
    close(directory);
}

static int share_catalog(int directory, const char *name, void *shared)
{
    struct buffer content = {0};
    int fd = run_dir_holds(*(int *)shared, name)
                 ? -1
                 : run_dir_open_file(directory, name, &(const char *){NULL});
    if (fd >= 0 && buffer_read(&content, fd) == 0)
        run_dir_write(*(int *)shared, name, buffer_bytes(&content));
    if (fd >= 0)
        close(fd);
    buffer_clear(&content);
    return 0;
}

struct sharing {
    int directory;
    int ended; /* by the copies, since a rank may have ended after the job was read */
};

static int share_record(int directory, const char *name, void *context)
{
    struct sharing *sharing = context;
    struct record_copy copy = {0};
    struct process own = process_identity();
    int fd = run_dir_open_file(directory, name, &(const char *){NULL});
    if (fd >= 0 && !record_copy_file(&copy, fd, &own) &&
        process_is_near(&copy.head->process, &own)) {
        sharing->ended += copy.ended.how != ENDED_NOT_YET;
        run_dir_write(sharing->directory, name, record_copy_freeze(&copy));
    }
    if (fd >= 0)
        close(fd);
    record_copy_clear(&copy);
    return 0;
}

/* Returns that directory, or -1. */
static int share(struct rescue *rescue, const struct live_job *job)
{
    const char *path = rescue->delivery.path;
    text_append(&TEXT_IN(rescue->shared_root), "%.*s.pvarium-%016llx", (int)(basename(path) - path),
                path, (unsigned long long)job->facts.token);
    int shared =
        run_dir_claim_job(rescue->shared_root, SHARED_ID, job->facts.token, &(struct text){0});
    if (shared < 0) {
        *rescue->shared_root = '\0';
        return -1;
    }
    run_dir_visit(job->directory, RUN_DIR_CATALOG_PREFIX, share_catalog, &shared);
    struct sharing sharing = {shared, 0};
    run_dir_visit(job->directory, RUN_DIR_RANK_PREFIX, share_record, &sharing);
    rescue->ranks_shared = sharing.ended;
    return shared;
}

static void remove_shared(struct rescue *rescue)
{
    if (*rescue->shared_root && run_dir_remove_job(rescue->shared_root, SHARED_ID) == 0)
        rmdir(rescue->shared_root);
    *rescue->shared_root = '\0';
}

static int count_ended(const struct live_job *job)
{
    int ended = 0;
    ARRAY_FOR_EACH(rank, job->ranks, job->count)
        ended += rank->ended.how != ENDED_NOT_YET;
    return ended;
}

static void tell(const json_t *dump, const char *path, bool is_shared)
{
    char ending[256], missing[256] = "";
    const json_t *job = json_object_get(dump, "job");
    ending_describe(job, &TEXT_IN(ending));
    if (*json_string_at(job, "missing_ranks") && !is_shared)
        text_append(&TEXT_IN(missing), ", without ranks %.100s",
                    json_string_at(job, "missing_ranks"));
    log_message("the job %s: wrote its dump to %s%s", ending,
                strcmp(path, "-") == 0 ? "standard output" : path, missing);
}

/* A pattern may give each host another name, so the first to write leaves its own. */
static void write_dump(struct rescue *rescue, const struct live_job *job)
{
    char path[PATH_MAX] = "";
    struct delivery delivery = rescue->delivery;
    bool is_first = symlinkat(delivery.path, job->directory, "dump") == 0;
    if (readlinkat(job->directory, "dump", path, sizeof path - 1) > 0)
        delivery.path = path;
    json_t *dump = live_dump(
        job,
        (struct live_selection){.may_condense = true, .is_last = true, .lookups = &local_lookups});
    json_t *facts = json_object_get(dump, "job");
    bool is_complete = json_is_true_at(facts, "complete");
    delivery.is_quiet |= !is_complete;
    delivery.is_rescue = true;
    /* A job that failed does not cost the last good one its dump. */
    delivery.replaces_before = is_complete ? delivery.replaces_before : 0;
    if (deliver(dump, delivery) && is_first && !is_complete &&
        !(*rescue->shared_root && strcmp(json_string_at(facts, "ended"), "finalize") == 0))
        tell(dump, delivery.path, *rescue->shared_root);
    json_decref(dump);
    if (count_ended(job) == job->facts.ranks)
        remove_shared(rescue);
    if (is_complete)
        run_dir_remove_job(rescue->root, rescue->id);
}

/* Under a lock, so that the last to write has seen the most. */
static void write_if_due(struct rescue *rescue, int directory, const char *root, const char *id)
{
    struct live_job job;
    int lock = openat(directory, "lock", O_RDWR | O_CREAT | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    bool is_due = symlinkat("yes", directory, "due") != 0 && errno != EEXIST;
    flock(lock, LOCK_EX);
    if ((unlinkat(directory, "due", 0) == 0 || is_due) &&
        live_job_open(&job, root, id, &(struct text){0})) {
        if (job.count > 0)
            write_dump(rescue, &job);
        live_job_close(&job);
    }
    if (lock >= 0)
        close(lock);
}

void rescue_write(struct rescue *rescue, bool is_last)
{
    bool is_stream = outfile_target(rescue->delivery.path, (char[PATH_MAX]){0}) == ESPIPE;
    struct live_job job;
    if ((is_stream && !is_last) ||
        !live_job_open(&job, rescue->root, rescue->id, &(struct text){0}))
        return;
    /* Another host may have seen that the directory is complete, and have removed it. */
    if (rescue->ranks_shared == job.count) {
        live_job_close(&job);
        return;
    }
    bool lacks_others =
        rescue->may_have_other_hosts && job.count > 0 && job.count < job.facts.ranks;
    int shared = lacks_others && !is_stream ? share(rescue, &job) : -1;
    if (shared >= 0) {
        write_if_due(rescue, shared, rescue->shared_root, SHARED_ID);
        close(shared);
    } else if (!lacks_others || !is_stream || job.ranks->rank == 0) {
        write_if_due(rescue, job.directory, rescue->root, rescue->id);
    }
    live_job_close(&job);
}

void rescue_finish(struct rescue *rescue)
{
    spawn_close_from(STDIN_FILENO);
    /* It stays for as long as hosts keep adding to it. */
    char directory[PATH_MAX];
    text_append(&TEXT_IN(directory), "%s/" RUN_DIR_JOB_PREFIX SHARED_ID, rescue->shared_root);
    for (struct stat status; *rescue->shared_root && stat(directory, &status) == 0; sleep(1))
        if (time(NULL) - status.st_mtime > SECONDS_FOR_OTHER_HOSTS)
            remove_shared(rescue);
}
