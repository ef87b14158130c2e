/* The key "timeline" of a dump, its sketch in the report, and its chart. */
#include "common/array.h"
#include "common/clock.h"
#include "modules/timeline/merge.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "profile/profile.h"
#include "views/report/charts.h"
#include "views/report/digest.h"

#include <sys/param.h>

enum {
    SKETCH_WIDTH = 64,
    SHARE_STEPS = 1024 /* so that a share has a short decimal form */
};

static json_t *json_from_share(double share)
{
    return json_from_amount((int)(share * SHARE_STEPS + 0.5) / (double)SHARE_STEPS);
}

static void add_bins(json_t *object, const struct timeline_bins *bins)
{
    json_t *shares = json_array(), *bytes = json_array();
    ARRAY_FOR_EACH(bin, bins->bins, bins->count) {
        double share = MIN((double)bin->nanoseconds / (double)MAX(bin->elapsed, 1), 1);
        json_array_append_new(shares, json_from_share(share));
        json_array_append_new(bytes, json_from_unsigned(bin->bytes, false));
    }
    json_object_set_new(object, "mpi_share", shares);
    json_object_set_new(object, "bytes", bytes);
}

static json_t *list_rows(const struct timeline_part *part, int level)
{
    json_t *rows = json_array();
    long long width = timeline_ranks_per_row(part->ranks);
    for (int row = 0; row < TIMELINE_ROWS && row * width < part->ranks; row++) {
        if (!part->rows[row])
            continue;
        struct range ranks = {(int)(row * width), (int)MIN((row + 1) * width, part->ranks) - 1};
        json_t *object =
            json_pack("{s:o}", "ranks", json_from_rangeset(&(struct rangeset){&ranks, 1}));
        timeline_widen(part->rows[row], level);
        add_bins(object, part->rows[row]);
        json_array_append_new(rows, object);
    }
    return rows;
}

/* A rank that has ended waits in MPI_Finalize. */
static json_t *list_efficiencies(const struct profile *profile, const struct timeline_bins *all)
{
    json_t *parallel = json_array(), *balance = json_array(), *communication = json_array();
    double step = clock_to_seconds((uint64_t)FINEST_STEP_NANOSECONDS << all->level);
    for (int i = 0; i < all->count; i++) {
        const struct timeline_bin *bin = &all->bins[i];
        struct efficiency efficiency = efficiency_of((struct useful_time){
            profile->reporters.count,
            clock_to_seconds(bin->elapsed - MIN(bin->nanoseconds, bin->elapsed)),
            clock_to_seconds(bin->most_useful), MIN(step, profile->longest_seconds - i * step)});
        json_array_append_new(parallel, json_from_share(efficiency.parallel));
        json_array_append_new(balance, json_from_share(efficiency.load_balance));
        json_array_append_new(communication, json_from_share(efficiency.communication));
    }
    return json_pack("{s:o, s:o, s:o}", "parallel", parallel, "load_balance", balance,
                     "communication", communication);
}

static void write_keys(struct profile *profile, json_t *dump)
{
    const struct timeline_part *part = profile_part(profile, &timeline_merge);
    if (!part)
        return;
    struct timeline_bins all = {0};
    for (int row = 0; row < TIMELINE_ROWS; row++)
        if (part->rows[row])
            timeline_add_bins(&all, *part->rows[row]);
    json_t *timeline = json_pack("{s:f}", "step_seconds",
                                 clock_to_seconds((uint64_t)FINEST_STEP_NANOSECONDS << all.level)),
           *seconds = json_array();
    add_bins(timeline, &all);
    ARRAY_FOR_EACH(bin, all.bins, all.count)
        json_array_append_new(seconds, json_real(clock_to_seconds(bin->nanoseconds)));
    json_object_set_new(timeline, "mpi_seconds", seconds);
    if (profile->paused_seconds == 0) /* or else some time would pass for useful */
        json_object_set_new(timeline, "efficiency", list_efficiencies(profile, &all));
    json_object_set_new(timeline, "rows", list_rows(part, all.level));
    json_object_set_new(dump, "timeline", timeline);
}

static double element_of(const json_t *object, const char *key, size_t index)
{
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

static size_t count_bins(const json_t *object)
{
    return MIN(json_array_size(json_object_get(object, "mpi_share")), TIMELINE_BINS);
}

static void section_of_timeline(const struct dump *dump, json_t *digest)
{
    static const char ramp[] = "_.:-=+*#";
    const json_t *timeline = json_object_get(dump->root, "timeline");
    size_t count = count_bins(timeline), width = (count + SKETCH_WIDTH - 1) / SKETCH_WIDTH;
    if (width == 0)
        return;
    char sketch[SKETCH_WIDTH + 1] = "";
    for (size_t first = 0; first < count; first += width) {
        size_t end = MIN(first + width, count);
        double sum = 0;
        for (size_t bin = first; bin < end; bin++)
            sum += MIN(element_of(timeline, "mpi_share", bin), 1);
        sketch[first / width] = ramp[(int)(sum / (double)(end - first) * (sizeof ramp - 2) + 0.5)];
    }
    json_t *section = digest_add_section(digest, SECTION_TIMELINE, "l", NULL);
    SECTION_ADD_ROW(section, sketch);
    section_add_note(
        section,
        phrase("Each sign is %s, from no time in MPI to all: %s",
               human_seconds(json_number_at(timeline, "step_seconds") * (double)width).text, ramp));
}

static json_t *join_rows(const json_t *rows, size_t first, size_t end)
{
    json_t *shares = json_array(), *bytes = json_array();
    for (size_t bin = 0;; bin++) {
        double share = 0, moved = 0, count = 0;
        for (size_t row = first; row < end; row++) {
            count += bin < count_bins(json_array_get(rows, row));
            share += element_of(json_array_get(rows, row), "mpi_share", bin);
            moved += element_of(json_array_get(rows, row), "bytes", bin);
        }
        if (count == 0)
            break;
        json_array_append_new(shares, json_from_double(share / count));
        json_array_append_new(bytes, json_from_amount(moved));
    }
    const char *from = json_string_at(json_array_get(rows, first), "ranks"),
               *to = json_string_at(json_array_get(rows, end - 1), "ranks"),
               *dash = strrchr(to, '-');
    return json_pack("{s:I, s:I, s:o, s:o}", "first", (json_int_t)strtol(from, NULL, 10), "last",
                     (json_int_t)strtol(dash ? dash + 1 : to, NULL, 10), "shares", shares, "bytes",
                     bytes);
}

static void add_chart(const struct dump *dump, json_t *page)
{
    const json_t *timeline = json_object_get(dump->root, "timeline"),
                 *rows = json_object_get(timeline, "rows");
    size_t count = json_array_size(rows), width = (size_t)chart_bins((int)count).width;
    if (count == 0)
        return;
    json_t *joined = json_array();
    for (size_t first = 0; first < count; first += width)
        json_array_append_new(joined, join_rows(rows, first, MIN(first + width, count)));
    json_object_set_new(page, "timeline",
                        json_pack("{s:f, s:f, s:o}", "start",
                                  json_number_at(timeline, "start_seconds"), "step",
                                  json_number_at(timeline, "step_seconds"), "rows", joined));
}

static void drop_bins(json_t *object, size_t count)
{
    static const char *const keys[] = {"mpi_share", "mpi_seconds",  "bytes",
                                       "parallel",  "load_balance", "communication"};
    for (int i = 0; i < ARRAY_LENGTH(keys); i++)
        for (size_t left = count; left > 0; left--)
            json_array_remove(json_object_get(object, keys[i]), 0);
}

/* The bin in which the stretch begins stays whole. */
static void subtract(json_t *later, json_t *earlier)
{
    json_t *timeline = json_object_get(later, "timeline"), *row;
    double step = json_number_at(timeline, "step_seconds"),
           since = json_number_at(json_object_get(earlier, "job"), "wall_seconds");
    size_t count = step > 0 ? (size_t)MIN(since / step, TIMELINE_BINS) : 0, index;
    drop_bins(timeline, count);
    drop_bins(json_object_get(timeline, "efficiency"), count);
    json_array_foreach(json_object_get(timeline, "rows"), index, row)
        drop_bins(row, count);
    json_object_set_new(timeline, "start_seconds", json_real((double)count * step));
}

/* clang-format off */
static const struct member row[] = {
    MUST("ranks", RANKS), MUST("mpi_share", AMOUNTS), MAY("bytes", AMOUNTS), {0}};
static const struct member timeline[] = {
    MUST("step_seconds", AMOUNT), MUST("mpi_share", AMOUNTS), MAY("mpi_seconds", AMOUNTS),
    MAY("bytes", AMOUNTS), {"rows", OBJECTS, false, row}, {0}};
static const struct member shape[] = {{"timeline", OBJECT, false, timeline}, {0}};
/* clang-format on */

static const struct report_part report[] = {{section_of_timeline, SECTION_OF_TIME, false}, {0}};

const struct module_view timeline_view = {.write = write_keys,
                                          .shape = shape,
                                          .report = report,
                                          .add_charts = add_chart,
                                          .subtract = subtract};
