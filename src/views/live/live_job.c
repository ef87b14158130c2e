#include "views/live/live_job.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/json_values.h"
#include "common/schema.h"
#include "profile/document/tally.h"
#include "record/process.h"
#include "record/run_files.h"

#include <errno.h>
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

static void note_fault(struct live_job *job, const char *name, const char *reason)
{
    char line[512];
    text_append(&TEXT_IN(line), "job %s: skipping %s: %s", job->id, name, reason);
    json_array_append_new(job->faults, json_from_bytes(line));
}

/* A file that has just gone, with its rank's clean end, is no fault. */
static json_t *read_file(struct live_job *job, const char *name, size_t most)
{
    char reason[256];
    json_t *documents = run_dir_read(job->directory, name, most, &TEXT_IN(reason));
    if (!documents && run_dir_holds(job->directory, name))
        note_fault(job, name, reason);
    return documents;
}

/* Returns what is wrong, or NULL. `fault` holds the text. */
static const char *judge_documents(json_t *documents, long long rank, enum job_depth depth,
                                   json_error_t *fault)
{
    const json_t *head = json_array_get(documents, 0);
    if (strcmp(json_string_at(head, "schema"), RUN_DIR_SCHEMA) != 0)
        return "it is no snapshot of the form " RUN_DIR_SCHEMA;
    if (json_unpack_ex((json_t *)head, fault, JSON_VALIDATE_ONLY,
                       "{s:i, s:{s:i, s:[]}, s:s, s:{}, s:F, s:F, s:I, s:I, s:[], s:{}, "
                       "s:{s:{}, s:{}}}",
                       "rank", "job", "ranks", "command", "host", "process", "time", "seconds",
                       "pvar_catalog", "cvar_catalog", "calls", "pulse", "pvars", "values",
                       "errors") != 0)
        return fault->text;
    if (depth == JOB_CONTACTS &&
        json_unpack_ex(documents, fault, JSON_VALIDATE_ONLY,
                       "[o, {s:{s:[], s:[], s:[]}, s:{s:{}}}]", "traffic", "messages", "puts",
                       "gets", "communicators", "kinds") != 0)
        return fault->text;
    json_int_t size = json_integer_at(json_object_get(head, "job"), "ranks");
    if (size > DUMP_MOST_RANKS)
        return "it claims more ranks than a live job may have";
    return json_integer_at(head, "rank") != rank || rank >= size ? "it is not that rank's" : NULL;
}

struct scan {
    struct live_job *job;
    enum job_depth depth;
    json_t *own_process;
};

static bool add_rank(const struct scan *scan, int rank, const json_t *documents)
{
    struct live_job *job = scan->job;
    struct live_rank *grown = array_grow(job->ranks, job->count, sizeof *grown);
    if (!grown)
        return false;
    json_t *head = json_incref(json_array_get(documents, 0));
    double age = MAX(0, clock_wall_seconds() - json_number_at(head, "time"));
    bool is_alive = process_is_alive(json_object_get(head, "process"), scan->own_process, age);
    job->ranks = grown;
    job->ranks[job->count++] =
        (struct live_rank){.rank = rank,
                           .head = head,
                           .contacts = json_incref(json_array_get(documents, 1)),
                           .age = age,
                           .is_alive = is_alive};
    return true;
}

static int read_rank(int directory, const char *name, void *context)
{
    (void)directory;
    const struct scan *scan = context;
    long long rank = run_dir_number_in(name, RUN_DIR_RANK_PREFIX);
    json_t *documents = rank >= 0 ? read_file(scan->job, name, scan->depth) : NULL;
    json_error_t text;
    const char *fault = documents ? judge_documents(documents, rank, scan->depth, &text) : NULL;
    if (documents && (fault || !add_rank(scan, (int)rank, documents)))
        note_fault(scan->job, name, fault ? fault : strerror(ENOMEM));
    json_decref(documents);
    return 0;
}

static int by_rank(const void *a, const void *b)
{
    return ((const struct live_rank *)a)->rank - ((const struct live_rank *)b)->rank;
}

static int size_claimed_by(const struct live_rank *rank)
{
    return (int)json_integer_at(json_object_get(rank->head, "job"), "ranks");
}

static int size_by_majority(const struct live_job *job)
{
    int size = 0;
    for (int i = 0, lead = 0; i < job->count; i++) {
        if (lead == 0)
            size = size_claimed_by(&job->ranks[i]);
        lead += size_claimed_by(&job->ranks[i]) == size ? 1 : -1;
    }
    return size;
}

static void clear_rank(struct live_rank *rank)
{
    json_decref(rank->head);
    json_decref(rank->contacts);
}

/* A listing may show a file twice if it is replaced meanwhile. */
static void weed_ranks(struct live_job *job)
{
    if (job->count > 0)
        qsort(job->ranks, (size_t)job->count, sizeof *job->ranks, by_rank);
    job->size = size_by_majority(job);
    int kept = 0;
    for (struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++) {
        bool fits = size_claimed_by(rank) == job->size;
        char name[RUN_DIR_NAME_SIZE];
        run_dir_name_file(RUN_DIR_RANK_PREFIX, rank->rank, name);
        if (!fits)
            note_fault(job, name, "it is of a job of another size");
        if (fits && (kept == 0 || job->ranks[kept - 1].rank != rank->rank))
            job->ranks[kept++] = *rank;
        else
            clear_rank(rank);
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
    for (const struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++) {
        job->time = MAX(job->time, json_number_at(rank->head, "time"));
        job->seconds = MAX(job->seconds, json_number_at(rank->head, "seconds"));
        if (rank->is_alive)
            job->state = JOB_RUNNING;
    }
    job->facts = job->count > 0 ? json_object_get(job->ranks[0].head, "job") : NULL;
}

bool live_job_open(struct live_job *job, const char *root, const char *id, enum job_depth depth,
                   struct text *error)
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
    *job = (struct live_job){
        .directory = directory, .faults = json_array(), .catalogs = json_object()};
    text_append(&TEXT_IN(job->id), "%s", id);
    struct scan scan = {job, depth, process_identity()};
    run_dir_visit(directory, RUN_DIR_RANK_PREFIX, read_rank, &scan);
    json_decref(scan.own_process);
    weed_ranks(job);
    sum_up(job);
    return true;
}

void live_job_close(struct live_job *job)
{
    for (int i = 0; i < job->count; i++)
        clear_rank(&job->ranks[i]);
    free(job->ranks);
    json_decref(job->faults);
    json_decref(job->catalogs);
    close(job->directory);
}

const char *live_job_state_name(const struct live_job *job)
{
    static const char *const names[] = {
        [JOB_STARTING] = "starting", [JOB_RUNNING] = "running", [JOB_DEAD] = "dead"};
    return names[job->state];
}

bool live_job_add_ranks(const struct live_job *job, struct rangeset *ranks)
{
    for (int i = 0; i < job->count; i++)
        if (!rangeset_add(ranks, job->ranks[i].rank, job->ranks[i].rank))
            return false;
    return true;
}

json_t *live_job_ranks_to_json(const struct live_job *job)
{
    struct rangeset ranks = {0};
    json_t *text = live_job_add_ranks(job, &ranks) ? json_from_rangeset(&ranks) : NULL;
    rangeset_clear(&ranks);
    return text;
}

void live_job_print_command(const struct live_job *job, struct text *text)
{
    size_t index;
    const json_t *word;
    text_append(text, "%s", "");
    json_array_foreach(json_object_get(job->facts, "command"), index, word)
        text_append(text, "%s%s", index > 0 ? " " : "",
                    json_is_string(word) ? json_string_value(word) : "");
}

static json_t *read_catalog(struct live_job *job, const char *name)
{
    json_t *documents = read_file(job, name, SIZE_MAX), *variable;
    json_t *catalog = documents ? json_object() : NULL;
    size_t index;
    json_array_foreach(documents, index, variable) {
        json_t *key = tally_key_of(variable);
        if (*json_string_at(variable, "name"))
            json_put(&catalog, json_string_value(key), json_incref(variable));
        json_decref(key);
    }
    json_decref(documents);
    return catalog;
}

/* One rank writes a catalog for all, so another's snapshot may come a moment before it. */
static void await_catalog(struct live_job *job, const char *name)
{
    for (int tries = 0; tries < 50 && !run_dir_holds(job->directory, name); tries++)
        if (job->state != JOB_RUNNING || usleep(10000) != 0)
            break;
    if (!run_dir_holds(job->directory, name))
        note_fault(job, name, strerror(ENOENT));
}

const json_t *live_job_catalog(struct live_job *job, const struct live_rank *rank,
                               const char *section)
{
    char name[RUN_DIR_NAME_SIZE];
    const char *member = strcmp(section, "pvars") == 0 ? "pvar_catalog" : "cvar_catalog";
    run_dir_name_file(RUN_DIR_CATALOG_PREFIX, json_integer_at(rank->head, member), name);
    if (!json_object_get(job->catalogs, name)) {
        await_catalog(job, name);
        json_t *catalog = read_catalog(job, name);
        json_object_set_new(job->catalogs, name, catalog ? catalog : json_null());
    }
    const json_t *catalog = json_object_get(job->catalogs, name);
    return json_is_object(catalog) ? catalog : NULL;
}

void live_job_offer_names(struct live_job *job, const char *section, struct nearest *nearest)
{
    const json_t *last = NULL, *variable;
    for (int i = 0; i < job->count; i++) {
        json_t *catalog = (json_t *)live_job_catalog(job, &job->ranks[i], section);
        const char *key;
        if (catalog != last)
            json_object_foreach(catalog, key, variable)
                nearest_offer(nearest, json_string_at(variable, "name"));
        last = catalog;
    }
}

json_t *live_job_read_cvars(struct live_job *job, const struct live_rank *rank, size_t most)
{
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file(RUN_DIR_CVARS_PREFIX, rank->rank, name);
    json_t *documents = read_file(job, name, most);
    const json_t *head = json_array_get(documents, 0);
    if (documents && (strcmp(json_string_at(head, "schema"), RUN_DIR_SCHEMA) != 0 ||
                      json_array_size(documents) < most)) {
        note_fault(job, name, "it is no whole snapshot of the form " RUN_DIR_SCHEMA);
        json_drop(&documents);
    }
    return documents;
}
