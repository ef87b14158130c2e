#include "views/delivery.h"

#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/scheduler.h"
#include "profile/dump/dump.h"
#include "profile/dump/dump_file.h"
#include "profile/dump/efficiency_key.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/pvars.h"
#include "views/report/report.h"
#include "views/report/verdict.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_job(const struct dump *dump)
{
    char where[40] = "";
    if (dump->map.host_count > 0)
        snprintf(where, sizeof where, " on %d host%s", dump->map.host_count,
                 text_plural((size_t)dump->map.host_count));
    log_message("%d %srank%s%s, %s, %.2f s%s", dump->ranks,
                json_is_true_at(dump->job, "spawned") ? "spawned " : "",
                text_plural((size_t)dump->ranks), where, json_string_at(dump->job, "mpi"),
                json_number_at(dump->job, "wall_seconds"),
                dump_is_complete(dump) ? "" : "; some did not report");
    if (dump->ranks == 1 && scheduler_launched_ranks() > 1)
        log_message("%-9s the launcher started %d ranks, but each ran alone. Is it another MPI's?",
                    "warning:", scheduler_launched_ranks());
}

static void print_verdict(const struct dump *dump)
{
    json_t *digest = report_findings(dump);
    const json_t *efficiency = json_object_get(digest, "efficiency"),
                 *first = json_array_get(json_object_get(digest, "findings"), 0);
    if (efficiency)
        log_message("%s", words_for_efficiency(efficiency_key_read(efficiency)).text);
    if (first)
        log_message("%-9s %s", "finding:", json_string_at(first, "title"));
    if (json_object_get(first, "stake"))
        log_message("%-9s %s", "", json_string_at(first, "stake"));
    json_decref(digest);
}

/* `path` is where the dump is, or NULL. */
static void print_summary(json_t *root, const char *path)
{
    struct dump dump;
    if (dump_take(json_incref(root), DUMP_NEEDS_JOB, &dump, &(struct text){0})) {
        print_job(&dump);
        for (const struct module_view *const *module = module_views; *module; module++)
            if ((*module)->summarize)
                (*module)->summarize(&dump);
        print_verdict(&dump);
    }
    dump_clear(&dump);
    if (dump_condensation(root))
        log_message("condensed: %s", dump_condensation(root));
    bool is_stream = path && strcmp(path, "-") == 0;
    if (path)
        log_message("%s %zu pvars and %zu cvars to %s", is_stream ? "writing" : "wrote",
                    json_array_size(json_object_get(root, "pvars")),
                    json_array_size(json_object_get(root, "cvars")),
                    is_stream ? "standard output" : path);
}

static void save_elsewhere(const char *document, size_t size, const char *suffix)
{
    char path[PATH_MAX];
    int error = outfile_write_temporary(document, size, suffix, path);
    if (error)
        log_message("cannot save it in the temporary directory either: %s", strerror(error));
    else
        log_message("saved the dump as %s instead", path);
}

/* A job that ends badly may be written more than once. Returns a new reference, or NULL. */
static json_t *read_if_of_same_run(const char *path, const json_t *dump)
{
    int fd = outfile_descriptor(path) < 0 && older_dump_lies_at(path)
                 ? open(path, O_RDONLY | O_CLOEXEC)
                 : -1;
    json_t *earlier = fd >= 0 ? dump_file_parse(fd, false, &(struct text){0}) : NULL;
    if (fd >= 0)
        close(fd);
    if (json_equal(json_object_get(json_object_get(earlier, "job"), "run"),
                   json_object_get(json_object_get(dump, "job"), "run")))
        return earlier;
    json_decref(earlier);
    return NULL;
}

static int count_missing(const json_t *dump)
{
    struct rangeset missing = {0};
    rangeset_add_text(&missing, json_string_at(json_object_get(dump, "job"), "missing_ranks"));
    int count = rangeset_size(&missing);
    rangeset_clear(&missing);
    return count;
}

bool deliver(json_t *dump, struct delivery delivery)
{
    json_t *earlier = read_if_of_same_run(delivery.path, dump);
    bool is_again = earlier != NULL, is_final = is_again && !json_object_get(earlier, "snapshot");
    bool has_more = is_again && count_missing(earlier) < count_missing(dump);
    json_decref(earlier);
    if (is_final && delivery.is_rescue)
        return false;
    for (const struct module_view *const *module = module_views; !is_again && *module; module++)
        if ((*module)->warn)
            (*module)->warn(dump);
    size_t size;
    char *document = dump_file_content(dump, delivery.path, &size), kept[PATH_MAX];
    /* Open MPI 5's launcher moves a part of a line into standard error if that is written next. */
    bool summary_is_first = strcmp(delivery.path, "-") == 0;
    if (!delivery.is_quiet && summary_is_first)
        print_summary(dump, delivery.path);
    struct older_dumps older = {delivery.replaces_before, TEXT_IN(kept)};
    int error = is_again && !has_more ? outfile_write(delivery.path, document, size)
                                      : older_dumps_succeed(&older, delivery.path, document, size);
    if (!delivery.is_quiet && !summary_is_first)
        print_summary(dump, error ? NULL : delivery.path);
    if (!delivery.is_quiet && older.kept.length > 0)
        log_message("kept another job's dump as %s", kept);
    if (error) {
        log_message("cannot write %s: %s", delivery.path, strerror(error));
        save_elsewhere(document, size,
                       dump_file_is_compressed(delivery.path) ? ".json.gz" : ".json");
    }
    free(document);
    return !error;
}
