#include "record/expiry.h"

#include "common/array.h"
#include "common/clock.h"
#include "record/record.h"
#include "record/run_dir.h"
#include "record/run_files.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MOST_BYTES = 16 << 20,
    /* Of the room that others have left, so that all users together cannot fill it either. */
    PARTS_OF_ROOM = 8,
    BLOCK_BYTES = 512
};

struct job {
    char id[RUN_DIR_ID_SIZE];
    double time; /* of its last file */
    unsigned long long bytes;
};

struct jobs {
    struct job *items;
    int count;
    unsigned long long bytes;
};

static int add_file(int directory, const char *name, void *context)
{
    struct job *job = context;
    struct stat status;
    if (fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        job->bytes += (unsigned long long)status.st_blocks * BLOCK_BYTES;
        job->time = MAX(job->time, clock_seconds_of(status.st_mtim));
    }
    return 0;
}

static int add_job(int root, const char *name, void *context)
{
    struct jobs *jobs = context;
    struct job job = {0};
    text_append(&TEXT_IN(job.id), "%s", name + strlen(RUN_DIR_JOB_PREFIX));
    int directory = run_dir_open_private(root, name, &(struct text){0});
    if (directory < 0)
        return 0;
    struct job *grown = run_dir_holds_any(directory, RUN_DIR_CLAIM_PREFIX)
                            ? array_grow(jobs->items, jobs->count, sizeof job)
                            : NULL;
    if (grown) {
        run_dir_visit(directory, "", add_file, &job);
        jobs->items = grown;
        grown[jobs->count++] = job;
        jobs->bytes += job.bytes;
    }
    close(directory);
    return 0;
}

struct search {
    const struct process *own;
    double age;
    int ranks;
};

static int stop_if_alive(int directory, const char *name, void *context)
{
    struct search *search = context;
    struct record_head head;
    int fd = run_dir_open_file(directory, name, &(const char *){NULL});
    bool is_alive =
        fd >= 0 && read(fd, &head, sizeof head) == sizeof head
            ? process_is_alive(&head.process, search->own, clock_wall_seconds() - head.wall_time)
            : search->age < SECONDS_UNTIL_DEAD;
    if (fd >= 0)
        close(fd);
    search->ranks++;
    return is_alive;
}

/* One that is starting has no rank's file yet. */
static bool is_dead(const char *root, const struct job *job, const struct process *own)
{
    struct search search = {own, clock_wall_seconds() - job->time, 0};
    int directory = run_dir_open_job(root, job->id, &(struct text){0});
    if (directory < 0)
        return false;
    bool is_alive = run_dir_visit(directory, RUN_DIR_RANK_PREFIX, stop_if_alive, &search);
    close(directory);
    return !is_alive && (search.ranks > 0 || search.age >= SECONDS_UNTIL_DEAD);
}

static int newest_first(const void *a, const void *b)
{
    return array_order_doubles(&((const struct job *)b)->time, &((const struct job *)a)->time);
}

/* Reading a job's files is what costs, so it is done only for the fresh ones, which may be
 * running, and those past the bound. */
static void drop_past(const char *root, struct jobs *jobs, unsigned long long bound)
{
    qsort(jobs->items, (size_t)jobs->count, sizeof *jobs->items, newest_first);
    struct process own = process_identity();
    unsigned long long bytes = 0;
    bool has_kept_one = false;
    ARRAY_FOR_EACH(job, jobs->items, jobs->count) {
        bool is_fresh = clock_wall_seconds() - job->time < SECONDS_UNTIL_DEAD;
        bool is_within = bytes + job->bytes <= bound || !has_kept_one;
        if ((is_fresh || !is_within) && !is_dead(root, job, &own))
            continue;
        if (!is_within)
            run_dir_remove_job(root, job->id);
        bytes += job->bytes;
        has_kept_one = true;
    }
}

void run_dir_expire(const char *root)
{
    int directory = run_dir_open_root(root, &(struct text){0});
    if (directory < 0)
        return;
    struct jobs jobs = {0};
    struct statvfs room;
    run_dir_visit(directory, RUN_DIR_JOB_PREFIX, add_job, &jobs);
    unsigned long long bound = MOST_BYTES;
    if (fstatvfs(directory, &room) == 0 && room.f_blocks > 0)
        bound = MIN(bound, (room.f_bavail * room.f_frsize + jobs.bytes) / PARTS_OF_ROOM);
    close(directory);
    if (jobs.items && jobs.bytes > bound)
        drop_past(root, &jobs, bound);
    free(jobs.items);
}
