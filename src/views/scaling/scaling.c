#include "views/scaling/scaling.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/values.h"
#include "views/report/row_cells.h"
#include "views/report/time_split.h"

enum {
    MOST_SITES = 100
};

/* By function and place, since the name of a communicator may have its size. NULL in an older dump.
 */
static json_t *sum_sites(const struct dump *dump)
{
    const json_t *sites = json_object_get(dump->root, "call_sites"), *site;
    json_t *sums = sites ? json_object() : NULL;
    size_t index;
    json_array_foreach(sites, index, site) {
        json_t *key =
            phrase("%.100s\n%s", json_string_at(site, "function"), words_for_place(site).text);
        double seconds =
            (json_number_at(site, "seconds") + json_number_at(site, "polling_seconds")) /
            dump->ranks;
        json_object_set_new(
            sums, json_string_value(key),
            json_from_double(json_number_at(sums, json_string_value(key)) + seconds));
        json_decref(key);
    }
    return sums;
}

json_t *scaling_take_run(const struct dump *dump, const char *path)
{
    json_t *run =
        json_pack("{s:o, s:i, s:f, s:o*}", "file", json_from_bytes(path), "ranks", dump->ranks,
                  "seconds", json_number_at(dump->job, "wall_seconds"), "sites", sum_sites(dump));
    struct time_split split = time_split_of(dump);
    time_split_set_efficiency(&split, run);
    return run;
}

static int fewest_ranks_first(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    int order = array_order_doubles(&(double){json_number_at(a, "ranks")},
                                    &(double){json_number_at(b, "ranks")});
    return order ? order
                 : array_order_doubles(&(double){json_number_at(a, "seconds")},
                                       &(double){json_number_at(b, "seconds")});
}

static double parallel_of(const json_t *run)
{
    return json_number_at(json_object_get(run, "efficiency"), "parallel");
}

/* Scaling efficiency is the parallel efficiency's change times that of the useful time. */
static void compare(json_t *run, const json_t *first, bool is_weak)
{
    double more_ranks = json_number_at(run, "ranks") / json_number_at(first, "ranks"),
           faster = json_number_at(first, "seconds") / json_number_at(run, "seconds"),
           speedup = is_weak ? faster * more_ranks : faster;
    json_object_set_new(run, "speedup", json_from_double(speedup));
    json_object_set_new(run, "scaling_efficiency", json_from_double(speedup / more_ranks));
    if (parallel_of(first) > 0 && parallel_of(run) > 0)
        json_object_set_new(
            run, "computation_scaling",
            json_from_double(speedup / more_ranks * parallel_of(first) / parallel_of(run)));
}

static double share_in(const json_t *run, const char *key)
{
    return json_number_at(json_object_get(run, "sites"), key) / json_number_at(run, "seconds");
}

static json_t *describe_site(const json_t *runs, const char *key, double growth)
{
    json_t *seconds = json_array();
    size_t index, length = strcspn(key, "\n");
    const json_t *run;
    json_array_foreach(runs, index, run)
        json_array_append_new(
            seconds, json_object_get(run, "sites")
                         ? json_from_double(json_number_at(json_object_get(run, "sites"), key))
                         : json_null());
    return json_pack("{s:s%, s:s, s:o, s:o}", "function", key, length, "site", key + length + 1,
                     "growth", json_from_double(growth), "seconds", seconds);
}

static int fastest_first(const void *a, const void *b)
{
    return array_order_doubles(&(double){json_number_at(*(json_t *const *)b, "growth")},
                               &(double){json_number_at(*(json_t *const *)a, "growth")});
}

/* By their share of the job, from the first run that has sites to the last. */
static json_t *list_growing_sites(const json_t *runs)
{
    const json_t *first = NULL, *last = NULL, *run, *seconds;
    size_t index;
    json_array_foreach(runs, index, run) {
        last = json_object_get(run, "sites") ? run : last;
        first = first ? first : last;
    }
    json_t *sites = json_array();
    const char *key;
    json_object_foreach(json_object_get(last, "sites"), key, seconds)
        if (share_in(last, key) > share_in(first, key))
            json_array_append_new(
                sites, describe_site(runs, key, share_in(last, key) - share_in(first, key)));
    values_sort(sites, fastest_first);
    while (json_array_size(sites) > MOST_SITES)
        json_array_remove(sites, json_array_size(sites) - 1);
    return sites;
}

json_t *scaling_study(json_t *runs, bool is_weak)
{
    values_sort(runs, fewest_ranks_first);
    json_t *sites = list_growing_sites(runs), *run;
    size_t index;
    json_array_foreach(runs, index, run) {
        compare(run, json_array_get(runs, 0), is_weak);
        json_object_del(run, "sites");
    }
    return json_pack("{s:s, s:s, s:o, s:o}", "schema", "pvarium-scaling/1", "scaling",
                     is_weak ? "weak" : "strong", "runs", runs, "call_sites", sites);
}
