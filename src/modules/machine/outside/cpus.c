#include "modules/machine/outside/cpus.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/machine/merge.h"
#include "profile/dump/json_values.h"
#include "profile/dump/rows.h"

#include <limits.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    MOST_ROWS = 1024
};

struct binding {
    const char *host;
    struct rangeset cpus;
    const struct table_row *row;
};

static int count_ranks_within(const struct binding *all, int count, const char *host,
                              const struct rangeset *cpus)
{
    int ranks = 0;
    ARRAY_FOR_EACH(other, all, count)
        if (strcmp(other->host, host) == 0 && rangeset_includes(cpus, &other->cpus))
            ranks += other->row->holders.count;
    return ranks;
}

/* Returns how many there are, and adds all their CPUs to `whole`. */
static int find_cores(const json_t *cores, const struct rangeset *cpus, struct rangeset *whole)
{
    int count = 0;
    size_t index;
    const json_t *core;
    json_array_foreach(cores, index, core) {
        struct rangeset of_core = {0}, common = {0};
        memory_check(rangeset_add_text(&of_core, json_string_value(core)) &&
                     rangeset_add_intersection(&common, &of_core, cpus) &&
                     (common.count == 0 || rangeset_add_all(whole, &of_core)));
        count += common.count > 0;
        rangeset_clear(&of_core);
        rangeset_clear(&common);
    }
    return count;
}

/* `cores` is NULL for another host, whose topology is not known here. */
static json_t *describe(const struct binding *binding, const struct binding *all, int count,
                        const json_t *cores)
{
    json_t *object = json_pack("{s:o, s:o, s:i}", "host", json_from_bytes(binding->host), "cpus",
                               json_from_rangeset(&binding->cpus), "ranks_on_cpus",
                               count_ranks_within(all, count, binding->host, &binding->cpus));
    row_add_ranks(binding->row, object);
    json_set_seconds(object, "run_queue_seconds", binding->row->figures[FIGURE_TIME].sum);
    struct rangeset whole = {0};
    int touched = find_cores(cores, &binding->cpus, &whole);
    if (touched > 0)
        json_object_update_new(object,
                               json_pack("{s:i, s:i, s:I}", "cores", touched, "ranks_on_cores",
                                         count_ranks_within(all, count, binding->host, &whole),
                                         "host_cores", (json_int_t)json_array_size(cores)));
    rangeset_clear(&whole);
    return object;
}

void cpus_write(struct profile *profile, json_t *dump)
{
    struct table *table = profile_part(profile, &machine_merge);
    if (!table)
        return;
    table_sort(table);
    struct binding *all = memory_array((size_t)table->count, sizeof *all);
    int count = 0;
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        struct cursor name = cursor_over(row->key.name);
        struct binding binding = {.host = cursor_string(&name), .row = row};
        if (rangeset_add_text(&binding.cpus, cursor_string(&name)) && binding.cpus.count > 0)
            all[count++] = binding;
        else
            rangeset_clear(&binding.cpus);
    }
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host);
    json_t *rows = json_array(), *cores = profile->lookups ? profile->lookups->list_cores() : NULL;
    ARRAY_FOR_EACH(binding, all, MIN(count, MOST_ROWS))
        json_array_append_new(
            rows, describe(binding, all, count, strcmp(binding->host, host) == 0 ? cores : NULL));
    json_object_set_new(dump, "cpus", rows);
    ARRAY_FOR_EACH(binding, all, count)
        rangeset_clear(&binding->cpus);
    json_decref(cores);
    free(all);
}
