#include "runtime/live/descriptions.h"

#include "common/hash.h"
#include "common/json_values.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static long long hash_variables(enum variable_kind kind, int count)
{
    uint64_t hash = hash_add(HASH_START, &kind, sizeof kind);
    for (int index = 0; index < count; index++) {
        struct variable variable;
        if (!catalog_describe(kind, index, &variable))
            continue;
        hash = hash_add(hash, variable.name, strlen(variable.name) + 1);
        hash = hash_add(hash, variable.unit, strlen(variable.unit) + 1);
        hash = hash_add(hash, &variable.var_class, sizeof variable.var_class);
        variable_clear(&variable);
    }
    return (long long)(hash >> 1);
}

static bool print_variable(enum variable_kind kind, int index, FILE *stream)
{
    struct variable variable;
    if (!catalog_describe(kind, index, &variable))
        return true;
    json_t *info = variable_to_json_with_choices(&variable);
    bool is_printed = json_print(info, LAYOUT_COMPACT, stream);
    json_decref(info);
    variable_clear(&variable);
    return is_printed;
}

/* One at a time, since all of them as jansson's objects would take megabytes. */
static int write_file(const struct descriptions *descriptions, int job, const char *name)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return ENOMEM;
    bool ok = true;
    for (int index = 0; ok && index < descriptions->count; index++)
        ok = print_variable(descriptions->kind, index, stream);
    int error = fclose(stream) == 0 && ok ? run_dir_write(job, name, text, size) : ENOMEM;
    free(text);
    return error;
}

int descriptions_publish(struct descriptions *descriptions, int job)
{
    int count = catalog_count(descriptions->kind);
    if (count != descriptions->count)
        descriptions->number = hash_variables(descriptions->kind, count);
    descriptions->count = count;

    char name[RUN_DIR_NAME_SIZE], turn[RUN_DIR_NAME_SIZE];
    run_dir_name_file(RUN_DIR_CATALOG_PREFIX, descriptions->number, name);
    run_dir_name_file(".turn-", descriptions->number, turn);
    if (run_dir_holds(job, name))
        return 0;
    if (mknodat(job, turn, S_IFREG | S_IRUSR, 0) != 0)
        return errno == EEXIST ? 0 : errno;
    int error = run_dir_holds(job, name) ? 0 : write_file(descriptions, job, name);
    unlinkat(job, turn, 0);
    return error;
}
