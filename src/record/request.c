#include "record/request.h"

#include "common/json_values.h"
#include "record/run_dir.h"
#include "record/run_files.h"

#include <errno.h>
#include <unistd.h>

static int open_requests(int job)
{
    return run_dir_open_private(job, RUN_DIR_REQUESTS, &(struct text){0});
}

int request_post(int job, const struct request *request)
{
    int directory = open_requests(job);
    if (directory < 0)
        return errno;
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file("", request->id, name);
    json_t *documents = json_pack("[{s:s, s:s}]", "name", request->name, "value", request->value);
    int error = run_dir_write_documents(directory, name, documents);
    json_decref(documents);
    close(directory);
    return error;
}

void request_withdraw(int job, int64_t id)
{
    int directory = open_requests(job);
    if (directory < 0)
        return;
    char name[RUN_DIR_NAME_SIZE];
    run_dir_name_file("", id, name);
    unlinkat(directory, name, 0);
    close(directory);
}

static bool copy_member(const json_t *document, const char *key, struct text *text)
{
    text_append(text, "%s", json_string_at(document, key));
    return json_is_string(json_object_get(document, key)) && text_fits(text);
}

static int collect_one(int directory, const char *name, void *context)
{
    const struct request_taker *taker = context;
    struct request request = {.id = run_dir_number_in(name, "")};
    if (request.id <= 0 || request.id == INT64_MAX || taker->is_known(request.id, taker->context))
        return 0;
    json_t *documents = run_dir_read(directory, name, 1, &(struct text){0});
    const json_t *document = json_array_get(documents, 0);
    if (copy_member(document, "name", &TEXT_IN(request.name)) &&
        copy_member(document, "value", &TEXT_IN(request.value)))
        taker->take(&request, taker->context);
    json_decref(documents);
    return 0;
}

void request_collect(int job, struct request_taker taker)
{
    int directory = open_requests(job);
    if (directory < 0)
        return;
    run_dir_visit(directory, "", collect_one, &taker);
    close(directory);
}
