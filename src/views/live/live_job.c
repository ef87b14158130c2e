#include "views/live/live_job.h"

#include "common/clock.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "profile/profile.h"
#include "record/run_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static int add_id(int directory, const char *name, void *ids)
{
    (void)directory;
    char id[RUN_DIR_ID_SIZE];
    const char *untamed = name + strlen(RUN_DIR_JOB_PREFIX);
    text_append(&TEXT_IN(id), "%s", untamed);
    text_make_plain(id);
    if (strcmp(id, untamed) != 0)
        return 0;
    size_t place = json_array_size(ids);
    while (place > 0 && strverscmp(json_string_value(json_array_get(ids, place - 1)), id) > 0)
        place--;
    return json_array_insert_new(ids, place, json_string(id));
}

json_t *live_job_ids(const char *root, struct text *error)
{
    int directory = run_dir_open_root(root, error);
    if (directory < 0)
        return errno == ENOENT ? json_array() : NULL;
    json_t *ids = json_array();
    run_dir_visit(directory, RUN_DIR_JOB_PREFIX, add_id, ids);
    close(directory);
    return ids;
}

/* One call of live_job_open. */
struct scan {
    struct live_job *job;
    struct process own;
    struct record_copy copy;
    struct known_catalog {
        uint64_t number;
        bool is_sound;
        struct catalog catalog;
    } * catalogs;
    int catalog_count;
};

static void note_fault(struct live_job *job, const char *name, const char *reason)
{
    char line[512];
    text_append(&TEXT_IN(line), "job %s: skipping %s: %s", job->id, name, reason);
    json_array_append_new(job->faults, json_from_bytes(line));
}

static bool read_catalog(struct live_job *job, long long number, struct catalog *catalog)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(RUN_DIR_CATALOG_PREFIX, number, name);
    const char *fault = "it is cut or damaged";
    struct buffer content = {0};
    int fd = run_dir_open_file(job->directory, name, &fault);
    bool is_sound =
        fd >= 0 && buffer_read(&content, fd) == 0 &&
        run_dir_number_of_catalog(buffer_bytes(&content)) == number &&
        catalog_decode(arena_copy(job->arena, buffer_bytes(&content)), catalog, job->arena);
    if (fd >= 0)
        close(fd);
    buffer_clear(&content);
    if (!is_sound)
        note_fault(job, name, fault);
    return is_sound;
}

static const struct catalog *find_catalog(uint64_t number, void *context)
{
    struct scan *scan = context;
    int place = 0;
    while (place < scan->catalog_count && scan->catalogs[place].number != number)
        place++;
    if (place == scan->catalog_count) {
        struct known_catalog *added =
            ARENA_APPEND(scan->job->arena, scan->catalogs, scan->catalog_count);
        added->number = number;
        added->is_sound = read_catalog(scan->job, (long long)number, &added->catalog);
    }
    return scan->catalogs[place].is_sound ? &scan->catalogs[place].catalog : NULL;
}

static bool has_sound_parts(const struct rank_values *values)
{
    struct profile trial = {0};
    bool is_sound = profile_add_parts(&trial, values->parts);
    profile_clear(&trial);
    return is_sound;
}

/* Returns what is wrong, or NULL. */
static const char *add_rank(struct scan *scan, int fd, long long rank)
{
    struct live_job *job = scan->job;
    const char *fault = record_copy_file(&scan->copy, fd, &scan->own);
    if (fault)
        return fault;
    if (scan->copy.head->rank != rank)
        return "it is not that rank's";
    struct rank_values values;
    if (!rank_values_read(&values, &scan->copy, (struct catalog_source){find_catalog, scan},
                          job->arena) ||
        !has_sound_parts(&values))
        return "it is damaged";
    *ARENA_APPEND(job->arena, job->ranks, job->count) = values;
    return NULL;
}

static int read_rank(int directory, const char *name, void *context)
{
    struct scan *scan = context;
    long long rank = run_dir_number_in(name, RUN_DIR_RANK_PREFIX);
    const char *fault = NULL;
    int fd = rank >= 0 ? run_dir_open_file(directory, name, &fault) : -1;
    if (fd >= 0) {
        fault = add_rank(scan, fd, rank);
        close(fd);
    }
    /* A file that has just gone, with its rank's clean end, is no fault. */
    if (fault && run_dir_holds(directory, name))
        note_fault(scan->job, name, fault);
    return 0;
}

static int by_rank(const void *a, const void *b)
{
    return ((const struct rank_values *)a)->rank - ((const struct rank_values *)b)->rank;
}

static int size_by_majority(const struct live_job *job)
{
    int size = 0;
    for (int i = 0, lead = 0; i < job->count; i++) {
        if (lead == 0)
            size = job->ranks[i].job.ranks;
        lead += job->ranks[i].job.ranks == size ? 1 : -1;
    }
    return size;
}

/* A listing may show a file twice if it is replaced meanwhile. */
static void weed_ranks(struct live_job *job)
{
    if (job->count > 0)
        qsort(job->ranks, (size_t)job->count, sizeof *job->ranks, by_rank);
    int size = size_by_majority(job), kept = 0;
    for (int i = 0; i < job->count; i++) {
        const struct rank_values *rank = &job->ranks[i];
        char name[RUN_DIR_NAME_SIZE];
        run_dir_name_file(RUN_DIR_RANK_PREFIX, rank->rank, name);
        if (rank->job.ranks != size)
            note_fault(job, name, "it is of a job of another size");
        else if (kept == 0 || job->ranks[kept - 1].rank != rank->rank)
            job->ranks[kept++] = *rank;
    }
    job->count = kept;
}

static void sum_up(struct live_job *job)
{
    struct stat status = {0};
    job->state = JOB_DEAD;
    if (job->count == 0 && fstat(job->directory, &status) == 0) {
        job->time = (double)status.st_mtime;
        if (clock_wall_seconds() - job->time < SECONDS_UNTIL_DEAD)
            job->state = JOB_STARTING;
    }
    for (int i = 0; i < job->count; i++) {
        job->time = MAX(job->time, job->ranks[i].time);
        job->seconds = MAX(job->seconds, job->ranks[i].seconds);
        if (job->ranks[i].is_alive)
            job->state = JOB_RUNNING;
    }
    job->facts = job->count > 0 ? job->ranks->job : (struct job_facts){.mpi = ""};
}

bool live_job_open(struct live_job *job, const char *root, const char *id, struct text *error)
{
    int directory = run_dir_open_job(root, id, error);
    if (directory < 0)
        return false;
    if (!run_dir_holds_any(directory, RUN_DIR_CLAIM_PREFIX)) {
        close(directory);
        text_append(error, "%.1000s/" RUN_DIR_JOB_PREFIX "%s: it is no job's directory", root, id);
        errno = ENOENT;
        return false;
    }
    *job = (struct live_job){.directory = directory,
                             .faults = json_array(),
                             .arena = memory_array(1, sizeof *job->arena)};
    text_append(&TEXT_IN(job->id), "%s", id);
    struct scan scan = {.job = job, .own = process_identity()};
    run_dir_visit(directory, RUN_DIR_RANK_PREFIX, read_rank, &scan);
    record_copy_clear(&scan.copy);
    weed_ranks(job);
    sum_up(job);
    return true;
}

void live_job_close(struct live_job *job)
{
    arena_clear(job->arena);
    free(job->arena);
    json_decref(job->faults);
    close(job->directory);
}

const char *live_job_state_name(const struct live_job *job)
{
    static const char *const names[] = {
        [JOB_STARTING] = "starting", [JOB_RUNNING] = "running", [JOB_DEAD] = "dead"};
    return names[job->state];
}

struct rangeset live_job_seen(const struct live_job *job)
{
    struct rangeset ranks = {0};
    for (int i = 0; i < job->count; i++)
        memory_check(rangeset_add(&ranks, job->ranks[i].rank, job->ranks[i].rank));
    return ranks;
}

json_t *live_job_ranks_to_json(const struct live_job *job)
{
    struct rangeset ranks = live_job_seen(job);
    json_t *text = json_from_rangeset(&ranks);
    rangeset_clear(&ranks);
    return text;
}

void live_job_print_command(const struct live_job *job, struct text *text)
{
    json_t *words = json_from_strings(job->facts.command), *word;
    size_t index;
    text_append(text, "%s", "");
    json_array_foreach(words, index, word)
        text_append(text, "%s%s", index > 0 ? " " : "", json_string_value(word));
    json_decref(words);
}

void live_job_offer_names(const struct live_job *job, bool with_pvars, struct nearest *nearest)
{
    for (int rank = 0; rank < job->count; rank++) {
        const struct rank_values *values = &job->ranks[rank],
                                 *before = rank > 0 ? values - 1 : NULL;
        for (int i = 0; i < values->count; i++) {
            const struct variable *variable = values->items[i].variable;
            bool is_known = before && i < before->count && before->items[i].variable == variable;
            if (!is_known && (with_pvars || variable_is_cvar(variable)))
                nearest_offer(nearest, variable->name);
        }
    }
}
