#include "views/report/stretch.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/rows.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"
#include "profile/function_names.h"
#include "views/report/diff.h"

#include <strings.h>
#include <sys/param.h>

static bool adds_up(const char *key, const json_t *value)
{
    return json_is_number(value) &&
           !text_has_item("line,offset,communicator_size,size,from,to,rank_count,rank,for,start",
                          key);
}

static void drop_keys(json_t *object, const char *list)
{
    const char *key;
    void *next;
    json_t *value;
    json_object_foreach_safe(object, next, key, value) if (text_has_item(list, key))
        json_object_del(object, key);
}

static json_t *sum_of(const json_t *value, const json_t *other, int sign)
{
    if (json_is_integer(value) && json_is_integer(other) && json_integer_value(value) >= 0 &&
        json_integer_value(other) >= 0 && sign < 0)
        return json_integer(MAX(json_integer_value(value) - json_integer_value(other), 0));
    return json_from_amount(MAX(json_number_value(value) + sign * json_number_value(other), 0));
}

static void add_rows(json_t *sums, const json_t *rows, int sign);

static void add_row(json_t *sum, json_t *row, int sign)
{
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value) {
        if (adds_up(key, value) && (sign > 0 || json_object_get(sum, key)))
            json_object_set_new(sum, key, sum_of(json_object_get(sum, key), value, sign));
        else if (strcmp(key, "sizes") == 0)
            add_rows(json_object_get(sum, key), value, sign);
    }
}

/* Rows of `sums` that are alike become one. */
static void add_rows(json_t *sums, const json_t *rows, int sign)
{
    json_t *by_identity = json_object(), *all = json_copy(sums), *row;
    size_t count = json_array_size(all), index;
    json_array_extend(all, (json_t *)rows);
    json_array_clear(sums);
    json_array_foreach(all, index, row) {
        char *identity = row_identity(row);
        json_t *sum = json_object_get(by_identity, identity);
        if (sum)
            add_row(sum, row, index < count ? 1 : sign);
        else if ((index < count || sign > 0) && json_array_append(sums, row) == 0)
            json_object_set_nocheck(by_identity, identity, row);
        free(identity);
    }
    json_decref(all);
    json_decref(by_identity);
}

static int order_by_seconds(const void *a, const void *b)
{
    return array_order_doubles(&(double){json_number_at(*(json_t *const *)b, "seconds")},
                               &(double){json_number_at(*(json_t *const *)a, "seconds")});
}

static void tidy(json_t *rows)
{
    json_t *all = json_copy(rows), *row;
    size_t index;
    json_array_clear(rows);
    json_array_foreach(all, index, row) {
        drop_keys(row, "spread,longest_seconds,bytes_per_second,ranks,rank_count,efficiency");
        tidy(json_object_get(row, "sizes"));
        if (json_number_at(row, "calls") + json_number_at(row, "count") > 0 ||
            json_number_at(row, "seconds") >= 1e-9)
            json_array_append(rows, row);
    }
    json_decref(all);
}

static void subtract_rows(json_t *later, const json_t *earlier, const char *key)
{
    json_t *rows = json_object_get(later, key);
    if (!rows)
        return;
    add_rows(rows, json_object_get(earlier, key), -1);
    tidy(rows);
    if (json_object_get(json_array_get(rows, 0), "seconds"))
        values_sort(rows, order_by_seconds);
}

void stretch_subtract_rows(json_t *later, json_t *earlier, const char *key)
{
    size_t index;
    json_t *region;
    json_array_foreach(json_object_get(later, "regions"), index, region)
        subtract_rows(
            region, rows_find(json_object_get(earlier, "regions"), json_string_at(region, "name")),
            key);
    subtract_rows(later, earlier, key);
}

static const json_t *calls_under_way(const json_t *root)
{
    return json_object_get(json_object_get(root, "snapshot"), "calls");
}

void stretch_add_calls_under_way(json_t *root, const char *key,
                                 json_t *(*row_for)(const json_t *call))
{
    size_t index, place;
    const json_t *call, *name;
    json_array_foreach(calls_under_way(root), index, call) {
        json_t *row = row_for(call);
        if (!row)
            continue;
        json_object_set_new(row, "seconds", json_real(json_number_at(call, "seconds")));
        json_array_foreach(json_object_get(call, "regions"), place, name)
            json_array_append_new(
                json_object_get(
                    rows_find(json_object_get(root, "regions"), json_string_value(name)), key),
                json_copy(row));
        json_array_append_new(json_object_get(root, key), row);
    }
}

static void add_seconds(json_t *timer, size_t rank, double seconds)
{
    struct unit unit = unit_of(timer);
    json_t *added = json_real(seconds * unit.over / unit.times),
           *ranks = json_object_get(timer, "per_rank");
    json_array_set_new(ranks, rank, sum_of(json_array_get(ranks, rank), added, 1));
    json_object_set_new(timer, "sum", sum_of(json_object_get(timer, "sum"), added, 1));
    json_decref(added);
}

static json_t *own_pvar(const struct dump *dump, const char *name)
{
    return (json_t *)dump_own_pvar(dump, name);
}

/* The dump lacks a function's timer while that is 0. */
static json_t *timer_of(const struct dump *dump, const char *function)
{
    char name[FUNCTION_NAME_SIZE];
    text_append(&TEXT_IN(name), "%s_time", function);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    json_t *timer = own_pvar(dump, name), *total = own_pvar(dump, "mpi_time"), *value;
    if (timer || !total || strcmp(function, "MPI_Finalize") == 0)
        return timer;
    timer = json_deep_copy(total);
    json_set_text(timer, "name", name);
    json_object_set_new(timer, "sum", json_integer(0));
    size_t rank;
    json_array_foreach(json_object_get(timer, "per_rank"), rank, value)
        if (json_is_number(value))
            json_array_set_new(json_object_get(timer, "per_rank"), rank, json_integer(0));
    size_t place = 0;
    while (place < json_array_size(dump->pvars) &&
           dump_order_variables(json_array_get(dump->pvars, place), timer) < 0)
        place++;
    json_array_insert_new(json_object_get(dump->root, "pvars"), place, timer);
    return timer;
}

static void add_time_under_way(const struct dump *dump)
{
    size_t index;
    const json_t *call, *seconds, *under_way = own_pvar(dump, "time_under_way");
    json_array_foreach(calls_under_way(dump->root), index, call)
        add_seconds(timer_of(dump, json_string_at(call, "function")),
                    (size_t)json_number_at(call, "rank"), json_number_at(call, "seconds"));
    json_array_foreach(json_object_get(under_way, "per_rank"), index, seconds)
        if (json_is_number(seconds))
            add_seconds(own_pvar(dump, "mpi_time"), index, json_number_value(seconds));
    if (!json_object_get(under_way, "per_rank"))
        add_seconds(own_pvar(dump, "mpi_time"), 0, json_number_at(under_way, "sum"));
}

static json_t *difference_of(json_t *later, const json_t *earlier)
{
    if (json_is_number(later))
        return sum_of(later, earlier, -1);
    size_t index;
    json_t *element;
    json_array_foreach(later, index, element)
        json_array_set_new(later, index, difference_of(element, json_array_get(earlier, index)));
    return json_incref(later);
}

static void find_extremes(json_t *pvar)
{
    size_t rank;
    json_t *value;
    json_array_foreach(json_object_get(pvar, "per_rank"), rank, value) {
        const json_t *min = json_object_get(pvar, "min"), *max = json_object_get(pvar, "max");
        if (json_has_number(value) && (!min || json_total(value) < json_total(min)))
            json_object_set(pvar, "min", value);
        if (json_has_number(value) && (!max || json_total(value) > json_total(max)))
            json_object_set(pvar, "max", value);
    }
}

static void subtract_pvar(json_t *later, const json_t *earlier)
{
    static const char *const keys[] = {"sum", "per_rank"};
    for (int i = 0; i < ARRAY_LENGTH(keys); i++)
        if (json_object_get(later, keys[i]))
            json_object_set_new(
                later, keys[i],
                difference_of(json_object_get(later, keys[i]), json_object_get(earlier, keys[i])));
    drop_keys(later, "min,max,least,most,distribution");
    find_extremes(later);
}

static void subtract_pvars(const struct dump *earlier, const struct dump *later)
{
    add_time_under_way(earlier);
    add_time_under_way(later);
    const json_t *elapsed = dump_own_pvar(later, "time_since_init"),
                 *paused = dump_own_pvar(later, "time_paused");
    for (struct diff_walk walk = {0}; diff_walk_next(&walk, earlier->pvars, later->pvars);)
        if (walk.after &&
            (unit_accumulates(walk.after) || walk.after == elapsed || walk.after == paused))
            subtract_pvar((json_t *)walk.after, walk.before);
}

static const char *find_mismatch(const struct dump *earlier, const struct dump *later)
{
    if (!json_object_get(earlier->root, "snapshot"))
        return "it is no snapshot";
    if (earlier->ranks != later->ranks ||
        strcmp(json_string_at(earlier->job, "run"), json_string_at(later->job, "run")) != 0 ||
        (!json_object_get(later->job, "run") && strcmp(json_string_at(earlier->job, "started"),
                                                       json_string_at(later->job, "started")) != 0))
        return "it is of another job";
    if (json_number_at(earlier->job, "wall_seconds") >= json_number_at(later->job, "wall_seconds"))
        return "it is not the earlier of the two";
    if (dump_is_condensed(earlier) != dump_is_condensed(later))
        return "only one of the two is condensed";
    struct rangeset before = dump_seen_ranks(earlier), after = dump_seen_ranks(later);
    bool are_alike =
        before.count == after.count &&
        (before.count == 0 ||
         memcmp(before.ranges, after.ranges, (size_t)before.count * sizeof *before.ranges) == 0);
    rangeset_clear(&before);
    rangeset_clear(&after);
    return are_alike ? NULL
                     : "it has other ranks. Take both on one host, or share PVARIUM_LIVE_DIR";
}

/* Its tests have been counted, each as it ended. */
static void drop_polling(const struct dump *dump)
{
    json_t *calls = (json_t *)calls_under_way(dump->root);
    for (size_t index = json_array_size(calls); index-- > 0;)
        if (json_is_true_at(json_array_get(calls, index), "polling"))
            json_array_remove(calls, index);
}

bool stretch_between(struct dump *earlier, struct dump *later, struct text *error)
{
    const char *mismatch = find_mismatch(earlier, later);
    if (mismatch) {
        text_append(error, "%s", mismatch);
        return false;
    }
    drop_polling(earlier);
    drop_polling(later);
    subtract_pvars(earlier, later);
    /* Backwards, since a region must keep its rows until those have been subtracted. */
    const struct module_view *const *module = module_views;
    while (*module)
        module++;
    while (module-- > module_views)
        if ((*module)->subtract)
            (*module)->subtract(later->root, earlier->root);
    json_t *root = json_incref(later->root), *job = json_object_get(root, "job");
    double since = json_number_at(earlier->job, "wall_seconds");
    json_object_set_new(job, "wall_seconds",
                        json_real(json_number_at(job, "wall_seconds") - since));
    json_object_set_new(job, "rank_seconds",
                        sum_of(json_object_get(job, "rank_seconds"),
                               json_object_get(earlier->job, "rank_seconds"), -1));
    json_object_del(root, "efficiency");
    json_object_del(json_object_get(root, "condensed"), "busy_seconds");
    if (json_object_del(root, "snapshot") == 0 && !*json_string_at(job, "missing_ranks"))
        json_object_set_new(job, "complete", json_true());
    dump_clear(later);
    bool is_sound = dump_take(root, DUMP_NEEDS_JOB, later, error);
    later->since = since;
    return is_sound;
}
