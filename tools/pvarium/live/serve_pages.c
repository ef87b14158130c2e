#include "pvarium/live/serve_pages.h"

#include "profile/dump/json_values.h"
#include "views/live/live_dump.h"
#include "views/live/live_metrics.h"

#include <errno.h>
#include <microhttpd.h>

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

/* Returns how many files or directories had to be skipped. */
static size_t add_job(const struct exporter *exporter, const char *id, struct metrics *metrics)
{
    struct live_job job;
    if (!live_job_open(&job, exporter->root, id, &(struct text){0}))
        return errno != ENOENT;
    live_metrics_add(metrics, &job, exporter->with_peers);
    size_t skipped = json_array_size(job.faults);
    live_job_close(&job);
    return skipped;
}

static struct answer serve_metrics(const struct exporter *exporter, const json_t *ids, FILE *body)
{
    struct metrics *metrics = metrics_create();
    if (!metrics)
        return out_of_memory(body);
    size_t index, skipped = 0;
    const json_t *id;
    json_array_foreach(ids, index, id)
        skipped += add_job(exporter, json_string_value(id), metrics);
    metrics_add_gauge(metrics, "skipped_files", "Unreadable snapshots, which pvarium jobs names.",
                      &(struct labels){0}, (double)skipped);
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
