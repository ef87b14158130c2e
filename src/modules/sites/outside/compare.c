#include "modules/sites/outside/compare.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/values.h"
#include "views/report/diff.h"
#include "views/report/diff_digest.h"
#include "views/report/row_cells.h"

#include <math.h>

static const char *const figures[] = {"calls", "bytes", "seconds"};
static const char *const sides[] = {"before", "after"};

/* An address tells nothing across builds, and a communicator's size changes with the job's. */
static json_t *names_of(const json_t *site)
{
    static const char *const keys[] = {"function", "caller",       "file",
                                       "line",     "communicator", "rest"};
    json_t *names = json_object();
    for (int i = 0; i < ARRAY_LENGTH(keys); i++)
        if (json_object_get(site, keys[i]))
            json_object_set(names, keys[i], json_object_get(site, keys[i]));
    const char *comm = json_string_at(site, "communicator"), *size = strrchr(comm, ',');
    if (size && text_begins_with(comm, "MPI_"))
        json_object_set_new(names, "communicator", json_stringn(comm, (size_t)(size - comm)));
    return names;
}

static json_t *key_of(const json_t *site, bool is_exact)
{
    const char *comm = json_string_at(site, "communicator");
    return json_sprintf("%s\t%s\t%s\t%.0f\t%.*s", json_string_at(site, "function"),
                        json_string_at(site, "caller"), json_string_at(site, "file"),
                        is_exact ? json_number_at(site, "line") : 0,
                        (int)strcspn(comm, is_exact ? "" : ":"), comm);
}

static void add_side(json_t *by_key, const struct dump *dump, const char *side, double divisor)
{
    size_t index;
    const json_t *site;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site) {
        json_t *names = names_of(site), *key = key_of(names, true);
        if (!json_object_get(by_key, json_string_value(key))) {
            json_object_set_new(names, "before", json_null());
            json_object_set_new(names, "after", json_null());
            json_object_set(by_key, json_string_value(key), names);
        }
        json_t *row = json_object_get(by_key, json_string_value(key));
        if (json_is_null(json_object_get(row, side)))
            json_object_set_new(row, side, json_object());
        json_t *sums = json_object_get(row, side);
        for (int i = 0; i < ARRAY_LENGTH(figures); i++)
            json_object_set_new(sums, figures[i],
                                json_from_amount(json_number_at(sums, figures[i]) +
                                                 json_number_at(site, figures[i]) / divisor));
        json_decref(names);
        json_decref(key);
    }
}

static int order_by_line(const void *a, const void *b)
{
    return array_order_doubles(&(double){json_number_at(*(json_t *const *)a, "line")},
                               &(double){json_number_at(*(json_t *const *)b, "line")});
}

static bool has_side(const json_t *row, int side)
{
    return json_is_object(json_object_get(row, sides[side]));
}

/* An edit above a function moves all its lines. So if it has as many calls of one kind as before,
 * they are matched in their order. */
static void match_in_order(json_t *alike, json_t *rows)
{
    json_t *of_side[] = {json_array(), json_array()}, *row;
    size_t index;
    values_sort(alike, order_by_line);
    json_array_foreach(alike, index, row)
        for (int side = 0; side < 2; side++)
            if (has_side(row, side))
                json_array_append(of_side[side], row);
    if (json_array_size(of_side[0]) != json_array_size(of_side[1]))
        json_array_extend(rows, alike);
    else
        json_array_foreach(of_side[1], index, row) {
            json_t *matched = json_copy(row);
            json_object_set(matched, "before",
                            json_object_get(json_array_get(of_side[0], index), "before"));
            json_array_append_new(rows, matched);
        }
    json_decref(of_side[0]);
    json_decref(of_side[1]);
}

static double seconds_of(const json_t *row, int side)
{
    return json_number_at(json_object_get(row, sides[side]), "seconds");
}

static int order_by_change(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    return array_order_doubles(&(double){fabs(seconds_of(b, 1) - seconds_of(b, 0))},
                               &(double){fabs(seconds_of(a, 1) - seconds_of(a, 0))});
}

void sites_compare(const struct dump *before, const struct dump *after, json_t *diff)
{
    if (!json_object_get(before->root, "call_sites") || !json_object_get(after->root, "call_sites"))
        return;
    bool takes_sums = diff_takes_sums(before, after);
    json_t *by_key = json_object(), *by_function = json_object(), *rows = json_array(), *row;
    add_side(by_key, before, "before", takes_sums ? 1 : before->ranks);
    add_side(by_key, after, "after", takes_sums ? 1 : after->ranks);
    const char *key;
    json_object_foreach(by_key, key, row) {
        json_t *loose = key_of(row, false);
        if (!json_object_get(by_function, json_string_value(loose)))
            json_object_set_new(by_function, json_string_value(loose), json_array());
        json_array_append(json_object_get(by_function, json_string_value(loose)), row);
        json_decref(loose);
    }
    json_object_foreach(by_function, key, row)
        match_in_order(row, rows);
    json_t *changed = json_array();
    size_t index;
    json_array_foreach(rows, index, row)
        if (!json_equal(json_object_get(row, "before"), json_object_get(row, "after")))
            json_array_append(changed, row);
    values_sort(changed, order_by_change);
    json_object_set_new(diff, "call_sites", changed);
    json_decref(rows);
    json_decref(by_function);
    json_decref(by_key);
}

void section_of_changed_sites(const json_t *diff, json_t *digest)
{
    if (!json_object_get(diff, "call_sites"))
        return;
    bool are_sums = strcmp(json_string_at(diff, "basis"), "sum") == 0;
    json_t *section = digest_add_section(
        digest, are_sums ? "Call sites, summed over the ranks" : "Call sites, per rank", "lrrrd",
        "function|before|after|change|where");
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(diff, "call_sites"), index, row)
        SECTION_ADD_ROW(section, json_string_at(row, "function"),
                        has_side(row, 0) ? human_seconds(seconds_of(row, 0)).text : "-",
                        has_side(row, 1) ? human_seconds(seconds_of(row, 1)).text : "-",
                        has_side(row, 1) ? human_change(seconds_of(row, 0), seconds_of(row, 1)).text
                                         : "gone",
                        words_for_whereabouts(row).text);
}
