#include "views/summary/site_summary.h"

#include "common/array.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/report.h"
#include "views/report/time_shares.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

const char *const summary_groupings[GROUPINGS] = {"program", "user", "account"};

static const char *const table_names[] = {"groups",     "functions", "libraries",
                                          "transports", "endings",   "findings"};

/* In core-hours. Only part of a job's time may have been counted. */
struct use {
    double total, counted, in_mpi;
};

struct site_summary site_summary_create(enum summary_grouping grouping)
{
    struct site_summary summary = {grouping, json_pack("{s:{}}", "all")};
    for (int i = 0; i < ARRAY_LENGTH(table_names); i++)
        json_object_set_new(summary.tables, table_names[i], json_object());
    return summary;
}

static void add_to(json_t *row, const char *key, double amount)
{
    json_object_set_new(row, key, json_from_double(json_number_at(row, key) + amount));
}

static json_t *add_job(const struct site_summary *summary, const char *table, const char *name,
                       struct use use)
{
    json_t *rows = json_object_get(summary->tables, table);
    name = *name ? name : "unknown";
    if (!json_object_get(rows, name))
        json_object_set_new_nocheck(rows, name, json_object());
    json_t *row = json_object_get(rows, name);
    add_to(row, "jobs", 1);
    add_to(row, "total", use.total);
    add_to(row, "counted", use.counted);
    add_to(row, "in_mpi", use.in_mpi);
    return row;
}

/* An interpreter goes by what it runs. */
static const char *program_of(const json_t *command)
{
    size_t index;
    const json_t *word;
    const char *program =
        json_array_size(command) > 0 ? basename(json_string_value(json_array_get(command, 0))) : "";
    json_array_foreach(command, index, word)
        if (index > 0 && fnmatch("@(python|julia|Rscript)*([0-9.])", program, FNM_EXTMATCH) == 0 &&
            json_string_value(word)[0] != '-')
            return strcmp(json_string_value(json_array_get(command, index - 1)), "-c") == 0
                       ? program
                       : basename(json_string_value(word));
    return program;
}

static void add_functions(const struct site_summary *summary, const struct dump *dump,
                          double hours_per_second)
{
    int count;
    struct function_use *functions = figure_functions(dump, &count);
    ARRAY_FOR_EACH(function, functions, count)
        add_to(add_job(summary, "functions", function->name,
                       (struct use){.total = function->seconds * hours_per_second}),
               "calls", function->calls);
    free(functions);
}

static void add_transports(const struct site_summary *summary, const struct dump *dump,
                           struct use use)
{
    json_t *names = json_object(), *unused;
    const struct connmap *map = &dump->map;
    for (int host = 0; host < map->host_count; host++)
        ARRAY_FOR_EACH(link, map->rows[host].links, map->rows[host].link_count)
            if (link->method != &method_unused && link->method != &method_self)
                json_object_set_new_nocheck(names, link->method->name, json_null());
    if (map->host_count == 0)
        json_object_set_new(names, "unknown", json_null());
    const char *name;
    json_object_foreach(names, name, unused)
        add_job(summary, "transports", name, use);
    json_decref(names);
}

static void add_findings(const struct site_summary *summary, const struct dump *dump,
                         struct use use)
{
    json_t *digest = report_findings(dump), *finding;
    double wall = json_number_at(dump->job, "wall_seconds");
    size_t index;
    json_array_foreach(json_object_get(digest, "findings"), index, finding)
        add_to(add_job(summary, "findings", json_string_at(finding, "id"), use), "at_stake",
               wall > 0 && !json_object_get(finding, "caused_by")
                   ? use.total * MIN(json_number_at(finding, "seconds") / wall, 1)
                   : 0);
    json_decref(digest);
}

void site_summary_add(struct site_summary *summary, const struct dump *dump)
{
    double hours_per_second = MAX(json_number_at(dump->job, "cores_per_rank"), 1) / 3600;
    struct time_shares shares = time_shares_of(dump);
    double in_mpi = MIN(shares.in_mpi + figure_named(dump, "time_under_way"), shares.counted);
    /* Ranks that left no figures have held their cores too. */
    struct use use = {dump->ranks * json_number_at(dump->job, "wall_seconds") * hours_per_second,
                      shares.counted * hours_per_second, in_mpi * hours_per_second};
    add_job(summary, "all", "all", use);
    add_job(summary, "groups",
            summary->grouping == BY_PROGRAM
                ? program_of(json_object_get(dump->job, "command"))
                : json_string_at(dump->job, summary_groupings[summary->grouping]),
            use);
    add_job(summary, "libraries", json_string_at(dump->job, "mpi"), use);
    const char *ended = json_string_at(dump->job, "ended");
    add_job(summary, "endings",
            !*ended && !json_object_get(dump->root, "snapshot") ? "finalize" : ended, use);
    add_functions(summary, dump, hours_per_second);
    add_transports(summary, dump, use);
    add_findings(summary, dump, use);
}

static json_t *with_figures(json_t *item, const json_t *row)
{
    json_object_set_new(item, "jobs", json_from_amount(json_number_at(row, "jobs")));
    json_object_set_new(item, "core_hours", json_from_double(json_number_at(row, "total")));
    if (json_object_get(row, "at_stake"))
        json_object_set(item, "core_hours_at_stake", json_object_get(row, "at_stake"));
    if (json_object_get(row, "calls"))
        json_object_set_new(item, "calls", json_from_amount(json_number_at(row, "calls")));
    else
        json_object_set_new(
            item, "mpi_share",
            json_from_double(json_number_at(row, "in_mpi") / json_number_at(row, "counted")));
    return item;
}

static int costliest_first(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    const char *key =
        json_object_get(a, "core_hours_at_stake") ? "core_hours_at_stake" : "core_hours";
    int order =
        array_order_doubles(&(double){json_number_at(b, key)}, &(double){json_number_at(a, key)});
    return order ? order : strcmp(json_string_at(a, "name"), json_string_at(b, "name"));
}

static json_t *list_rows(json_t *rows)
{
    json_t **items = memory_array(json_object_size(rows), sizeof(json_t *)), *row,
           *list = json_array();
    size_t count = 0;
    const char *name;
    json_object_foreach(rows, name, row)
        items[count++] = with_figures(json_pack("{s:o}", "name", json_from_bytes(name)), row);
    qsort(items, count, sizeof(json_t *), costliest_first);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, items[i]);
    free(items);
    return list;
}

json_t *site_summary_finish(struct site_summary *summary, size_t skipped)
{
    json_t *root = with_figures(json_pack("{s:s}", "schema", SUMMARY_SCHEMA),
                                json_object_get(json_object_get(summary->tables, "all"), "all"));
    json_object_set_new(root, "skipped", json_integer((json_int_t)skipped));
    json_set_text(root, "by", summary_groupings[summary->grouping]);
    for (int i = 0; i < ARRAY_LENGTH(table_names); i++)
        json_object_set_new(root, table_names[i],
                            list_rows(json_object_get(summary->tables, table_names[i])));
    json_decref(summary->tables);
    return root;
}
