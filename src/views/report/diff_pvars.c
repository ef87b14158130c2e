#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"
#include "views/report/diff.h"
#include "views/report/figures.h"

#include <math.h>

enum {
    MOST_ELEMENTS = 64, /* a longer array is compared by its total only */
    WHOLE = -1
};

static int count_seen(const struct dump *dump)
{
    struct rangeset seen = dump_seen_ranks(dump);
    int count = rangeset_size(&seen);
    rangeset_clear(&seen);
    return count;
}

bool diff_takes_sums(const struct dump *before, const struct dump *after)
{
    return count_seen(before) == count_seen(after);
}

json_t *diff_percent(double before, double after)
{
    return before == 0 ? after == 0 ? json_real(0) : json_null()
                       : json_from_double(100 * (after - before) / fabs(before));
}

/* These say where a rank is, or have an element for each peer and a total of their own. */
static bool is_about_placement(const json_t *pvar)
{
    const char *name = json_string_at(pvar, "name");
    return provider_is_own(json_string_at(pvar, "provider")) &&
           (text_begins_with(name, "map_") || text_begins_with(name, "peer_") ||
            strcmp(name, "process_id") == 0);
}

struct side {
    const json_t *pvar;
    double divisor;
};

static struct side side_of(const struct dump *dump, const json_t *pvar, bool takes_sums)
{
    return (struct side){
        pvar, takes_sums && unit_accumulates(pvar) ? 1 : dump_pvar_spread(pvar, dump->ranks).count};
}

/* NAN if the run has no such figure. */
static double figure_at(struct side side, const json_t *like, int element)
{
    if (!side.pvar)
        return is_dumped_only_if_used(json_string_at(like, "provider"),
                                      json_string_at(like, "name"))
                   ? 0
                   : NAN;
    const json_t *sum = json_object_get(side.pvar, "sum");
    if (element != WHOLE)
        sum = json_array_get(sum, (size_t)element);
    return json_has_number(sum) ? unit_to_base(unit_of(side.pvar), json_total(sum)) / side.divisor
                                : NAN;
}

static void compare(json_t *list, struct side before, struct side after, int element)
{
    const json_t *pvar = after.pvar ? after.pvar : before.pvar;
    double earlier = figure_at(before, pvar, element), later = figure_at(after, pvar, element);
    if (isnan(earlier) && isnan(later))
        return;
    struct unit unit = unit_of(pvar);
    json_array_append_new(
        list,
        json_pack("{s:s,s:o*,s:s,s:s,s:o,s:o,s:o}", "name", json_string_at(pvar, "name"), "index",
                  element == WHOLE ? NULL : json_integer(element), "class",
                  json_string_at(pvar, "class"), "unit",
                  unit.dimension ? unit_base_name(unit) : json_string_at(pvar, "unit"), "before",
                  json_from_double(earlier), "after", json_from_double(later), "percent",
                  isnan(earlier) || isnan(later) ? json_null() : diff_percent(earlier, later)));
}

/* From 0 to 1, and alike for a doubling and a halving. Less than 0 if a run lacks the pvar. */
static double relative_change(const json_t *pvar)
{
    if (json_is_null(json_object_get(pvar, "before")) ||
        json_is_null(json_object_get(pvar, "after")))
        return -1;
    double before = json_number_at(pvar, "before"), after = json_number_at(pvar, "after");
    return before == after ? 0
                           : fabs(after / 2 - before / 2) / (fabs(before) / 2 + fabs(after) / 2);
}

static int order_by_change(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    if (relative_change(a) != relative_change(b))
        return relative_change(a) < relative_change(b) ? 1 : -1;
    int order = dump_order_variables(a, b);
    if (order != 0)
        return order;
    return (json_object_get(a, "index") ? (int)json_integer_at(a, "index") : WHOLE) -
           (json_object_get(b, "index") ? (int)json_integer_at(b, "index") : WHOLE);
}

json_t *diff_compare_pvars(const struct dump *before, const struct dump *after)
{
    json_t *list = json_array();
    bool takes_sums = diff_takes_sums(before, after);
    for (struct diff_walk walk = {0}; diff_walk_next(&walk, before->pvars, after->pvars);) {
        const json_t *pvar = walk.after ? walk.after : walk.before;
        if (is_about_placement(pvar))
            continue;
        struct side earlier = side_of(before, walk.before, takes_sums);
        struct side later = side_of(after, walk.after, takes_sums);
        compare(list, earlier, later, WHOLE);
        size_t length = json_array_size(json_object_get(pvar, "sum"));
        bool has_same_elements = walk.before && walk.after && length > 1 &&
                                 length <= MOST_ELEMENTS &&
                                 length == json_array_size(json_object_get(walk.before, "sum"));
        for (int element = 0; has_same_elements && element < (int)length; element++)
            compare(list, earlier, later, element);
    }
    values_sort(list, order_by_change);
    return list;
}
