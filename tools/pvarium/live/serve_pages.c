#include "pvarium/live/serve_pages.h"

#include "common/memory.h"
#include "common/user.h"
#include "profile/dump/json_values.h"
#include "record/run_files.h"
#include "views/live/live_dump.h"
#include "views/live/live_metrics.h"

#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <unistd.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define JOBS_PATH "/jobs/"

struct answer serve_remark(unsigned status, const char *line, FILE *body)
{
    fprintf(body, "%s\n", line);
    return (struct answer){status, PLAIN_TEXT};
}

static struct answer out_of_memory(FILE *body)
{
    return serve_remark(MHD_HTTP_INTERNAL_SERVER_ERROR, strerror(ENOMEM), body);
}

struct scrape {
    const struct exporter *exporter;
    struct metrics *metrics;
    size_t skipped; /* files or directories */
};

/* `user` is NULL unless it is to be a label. */
static void add_jobs(struct scrape *scrape, const char *root, const json_t *ids, const char *user)
{
    size_t index;
    const json_t *id;
    json_array_foreach(ids, index, id) {
        struct live_job job;
        if (!live_job_open(&job, root, json_string_value(id), &(struct text){0})) {
            scrape->skipped += errno != ENOENT;
            continue;
        }
        live_metrics_add(scrape->metrics, &job, user, scrape->exporter->with_peers);
        scrape->skipped += json_array_size(job.faults);
        live_job_close(&job);
    }
}

/* It reads as that user, so that nothing in the directory can lead to another's files. */
static int add_user(int parent, const char *name, void *context)
{
    (void)parent;
    struct scrape *scrape = context;
    const char *own = scrape->exporter->root;
    long long id = run_dir_number_in(name, RUN_DIR_USER_PREFIX);
    char root[PATH_MAX], user[LOGIN_NAME_MAX];
    if (id < 0 || id >= UINT_MAX)
        return 0;
    text_append(&TEXT_IN(root), "%.*s%s", (int)(basename(own) - own), own, name);
    user_append_name((uid_t)id, &TEXT_IN(user));
    json_t *ids = seteuid((uid_t)id) == 0 ? live_job_ids(root, &(struct text){0}) : NULL,
           *label = json_from_bytes(user);
    scrape->skipped += !ids;
    add_jobs(scrape, root, ids, json_string_value(label));
    memory_check(seteuid(0) == 0);
    json_decref(ids);
    json_decref(label);
    return 0;
}

static void add_all_users(struct scrape *scrape)
{
    char path[PATH_MAX];
    const char *own = scrape->exporter->root;
    text_append(&TEXT_IN(path), "%.*s", (int)(basename(own) - own), own);
    int parent = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    run_dir_visit(parent, RUN_DIR_USER_PREFIX, add_user, scrape);
    close(parent);
}

static struct answer serve_metrics(const struct exporter *exporter, const json_t *ids, FILE *body)
{
    struct metrics *metrics = metrics_create();
    if (!metrics)
        return out_of_memory(body);
    struct scrape scrape = {exporter, metrics, 0};
    if (exporter->has_all_users)
        add_all_users(&scrape);
    else
        add_jobs(&scrape, exporter->root, ids, NULL);
    metrics_add_gauge(metrics, "skipped_files", "Unreadable snapshots, which pvarium jobs names.",
                      &(struct labels){0}, (double)scrape.skipped);
    bool is_whole = metrics_print(metrics, body);
    metrics_destroy(metrics);
    return is_whole ? (struct answer){MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8"}
                    : out_of_memory(body);
}

static struct answer serve_dump(const struct exporter *exporter, const char *id, FILE *body)
{
    struct live_job job;
    char reason[PIPE_BUF];
    if (!live_job_open(&job, exporter->root, id, &TEXT_IN(reason)))
        return serve_remark(errno == ENOENT ? MHD_HTTP_NOT_FOUND : MHD_HTTP_FORBIDDEN, reason,
                            body);
    json_t *dump = job.count > 0 ? live_dump(&job, (struct live_selection){0}) : NULL;
    struct answer answer = {MHD_HTTP_OK, "application/json"};
    if (job.count == 0)
        answer = serve_remark(MHD_HTTP_SERVICE_UNAVAILABLE, "no snapshot of it can be read", body);
    else if (!json_print(dump, body))
        answer = out_of_memory(body);
    json_decref(dump);
    live_job_close(&job);
    return answer;
}

static struct answer serve_index(const json_t *ids, FILE *body)
{
    size_t index;
    const json_t *id;
    fputs("/metrics\n", body);
    json_array_foreach(ids, index, id)
        fprintf(body, JOBS_PATH "%s\n", json_string_value(id));
    return (struct answer){MHD_HTTP_OK, PLAIN_TEXT};
}

/* Only an id from the listing is ever opened, never a text from the request. */
static struct answer route(const struct exporter *exporter, const json_t *ids, const char *path,
                           FILE *body)
{
    if (strcmp(path, "/metrics") == 0)
        return serve_metrics(exporter, ids, body);
    if (strcmp(path, "/") == 0)
        return serve_index(ids, body);
    size_t index;
    const json_t *id;
    json_array_foreach(ids, index, id)
        if (text_begins_with(path, JOBS_PATH) &&
            strcmp(path + strlen(JOBS_PATH), json_string_value(id)) == 0)
            return serve_dump(exporter, json_string_value(id), body);
    return serve_remark(MHD_HTTP_NOT_FOUND, "no such page or job: / lists them", body);
}

struct answer serve_page(const struct exporter *exporter, const char *path, FILE *body)
{
    char reason[PIPE_BUF];
    json_t *ids = live_job_ids(exporter->root, &TEXT_IN(reason));
    struct answer answer = ids ? route(exporter, ids, path, body)
                               : serve_remark(MHD_HTTP_INTERNAL_SERVER_ERROR, reason, body);
    json_decref(ids);
    return answer;
}
