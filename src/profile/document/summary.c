#include "profile/document/summary.h"

#include "common/json_values.h"
#include "common/log.h"
#include "profile/document/dump_pvars.h"
#include "profile/document/map_warnings.h"
#include "profile/document/mpi_time.h"

#include <string.h>

static size_t count_at(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

static double sum_of_pvar(const json_t *dump, const char *name)
{
    return dump_pvar_figure(dump_find_pvar(dump, name), "sum");
}

static void print_job(const json_t *dump)
{
    const json_t *job = json_object_get(dump, "job");
    size_t ranks = (size_t)json_integer_at(job, "ranks");
    size_t hosts = count_at(json_object_get(dump, "connections"), "hosts");
    char where[40] = "";
    if (hosts > 0)
        snprintf(where, sizeof where, " on %zu host%s", hosts, text_plural(hosts));
    log_message("%zu %srank%s%s, %s, %.2f s%s", ranks,
                json_is_true_at(job, "spawned") ? "spawned " : "", text_plural(ranks), where,
                json_string_at(job, "mpi"), json_number_at(job, "wall_seconds"),
                json_is_true_at(job, "complete") ? "" : "; some did not report");
}

static void print_method(const char *label, const json_t *method)
{
    if (strcmp(json_string_at(method, "evidence"), "none") == 0)
        log_message("%-9s %s", label, json_string_at(method, "method"));
    else
        log_message("%-9s %s (%s, %s)", label, json_string_at(method, "method"),
                    json_string_at(method, "kind"), json_string_at(method, "evidence"));
}

static void print_connections(const json_t *connections)
{
    print_method("on-host:", json_object_get(connections, "on_host"));
    print_method("off-host:", json_object_get(connections, "off_host"));
    map_warnings_print(connections);
}

static void print_dims(const json_t *dump)
{
    size_t calls = (size_t)sum_of_pvar(dump, "dims_calls");
    if (calls == 0)
        return;
    double seconds = sum_of_pvar(dump, "dims_fact") + sum_of_pvar(dump, "dims_basefact") +
                     sum_of_pvar(dump, "dims_getdivs") + sum_of_pvar(dump, "dims_sort") +
                     sum_of_pvar(dump, "dims_bal");
    log_message("%-9s %zu call%s of MPI_Dims_create, %.1f us of search", "dims:", calls,
                text_plural(calls), seconds * 1e6);
}

static void print_unbalanced(const json_t *dump)
{
    size_t calls = (size_t)sum_of_pvar(dump, "dims_host_unbalanced");
    const char *grids = dump_pvar_first_text(dump_find_pvar(dump, "dims_host_grids"));
    if (calls > 0 && grids)
        log_message("%-9s the host's grid was worse in %zu call%s: %s (PVARIUM_DIMS_ENGINE=own)",
                    "", calls, text_plural(calls), grids);
}

void summary_print(const json_t *dump, const char *path)
{
    print_job(dump);
    print_connections(json_object_get(dump, "connections"));
    mpi_time_print(dump);
    print_dims(dump);
    print_unbalanced(dump);
    if (dump_condensation(dump))
        log_message("condensed: %s", dump_condensation(dump));
    if (!path)
        return;
    bool is_stream = strcmp(path, "-") == 0;
    log_message("%s %zu pvars and %zu cvars to %s", is_stream ? "writing" : "wrote",
                count_at(dump, "pvars"), count_at(dump, "cvars"),
                is_stream ? "standard output" : path);
}
