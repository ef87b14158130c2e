/* The key "regions" of a dump, and its sections of the report. */
#include "common/clock.h"
#include "common/log.h"
#include "modules/regions/merge.h"
#include "profile/dump/efficiency_key.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/rows.h"
#include "views/export/rows.h"
#include "views/report/row_cells.h"
#include "views/report/stretch.h"

enum {
    TOP_REGIONS = 15
};

static void name_region(const struct profile *profile, const struct table_row *row, json_t *object)
{
    (void)profile;
    struct cursor name = cursor_over(row->key.name);
    json_set_text(object, "name",
                  row->key.name.size > 0 ? cursor_string(&name) : "(other regions)");
}

static void add_figures(const struct table_row *row, json_t *object)
{
    json_set_count(object, "calls", row->figures[FIGURE_CALLS].sum);
    json_set_seconds(object, "seconds", row->figures[FIGURE_TIME].sum);
    json_set_seconds(object, "mpi_seconds", row->figures[FIGURE_MPI_TIME].sum);
    json_set_count(object, "mpi_calls", table_row_cell(row, REGION_MPI).calls);
    json_set_count(object, "bytes", table_row_cell(row, REGION_MPI).bytes);
    if (table_row_cell(row, REGION_LEFT_OPEN).calls > 0)
        json_set_count(object, "left_open", table_row_cell(row, REGION_LEFT_OPEN).calls);
    if (table_row_cell(row, REGION_STRAY_ENDS).calls > 0)
        json_set_count(object, "stray_ends", table_row_cell(row, REGION_STRAY_ENDS).calls);
    efficiency_key_set(object,
                       (struct useful_time){row->holders.count,
                                            clock_to_seconds(row->figures[FIGURE_USEFUL_TIME].sum),
                                            clock_to_seconds(row->figures[FIGURE_USEFUL_TIME].max),
                                            clock_to_seconds(row->figures[FIGURE_TIME].max)});
    row_add_ranks(row, object);
    row_add_spread(row, FIGURE_TIME, "seconds", object);
    row_add_spread(row, FIGURE_MPI_TIME, "mpi_seconds", object);
    row_add_spread(row, FIGURE_USEFUL_TIME, "useful_seconds", object);
}

static void write_keys(struct profile *profile, json_t *dump)
{
    rows_write(&(struct row_writer){"regions", name_region, add_figures}, profile,
               profile_part(profile, &regions_merge), dump);
}

/* NULL if all are balanced. */
static json_t *describe_imbalance(const json_t *root)
{
    const json_t *first = NULL, *region;
    size_t index, count = 0;
    json_array_foreach(json_object_get(root, "regions"), index, region)
        if (json_number_at(region, "left_open") + json_number_at(region, "stray_ends") > 0 &&
            count++ == 0)
            first = region;
    if (!first)
        return NULL;
    char others[64] = "";
    if (count > 1)
        text_append(&TEXT_IN(others), ". %zu more %s unbalanced", count - 1,
                    count > 2 ? "are" : "is");
    return phrase(
        "region '%.200s' %s%s", json_string_at(first, "name"),
        json_number_at(first, "left_open") > 0
            ? "was begun and not ended, so it counts up to the end of its parent or of the job"
            : "was ended without having been begun",
        others);
}

static void warn(const json_t *root)
{
    json_t *imbalance = describe_imbalance(root);
    if (imbalance)
        log_message("%s", json_string_value(imbalance));
    json_decref(imbalance);
}

static void add_region(json_t *section, const json_t *region, double whole)
{
    double seconds = json_number_at(region, "seconds");
    const json_t *efficiency = json_object_get(region, "efficiency");
    SECTION_ADD_ROW(
        section, words_for_name(region).text, human_seconds(seconds).text,
        human_share(seconds, whole).text, human_count(json_number_at(region, "calls")).text,
        human_share(json_number_at(region, "mpi_seconds"), seconds).text,
        efficiency ? human_share(efficiency_key_read(efficiency).load_balance, 1).text : "-",
        words_for_most(region, "seconds").text);
}

#define HEADS "region|time|share|calls|in MPI|balance|most, on rank"

static void section_of_chosen_region(const struct dump *dump, json_t *digest)
{
    struct dump whole = *dump;
    whole.region = NULL;
    if (dump->region)
        add_region(digest_add_section(digest, "Region", "lrrrrrr", HEADS), dump->region,
                   report_whole_seconds(&whole));
}

static void section_of_regions(const struct dump *dump, json_t *digest)
{
    const json_t *regions = report_rows(dump, "regions"), *region;
    if (json_array_size(regions) == 0)
        return;
    json_t *section = digest_add_section(digest, dump->region ? "Regions within it" : "Regions",
                                         "lrrrrrr", HEADS);
    size_t shown = digest_most_rows(digest, TOP_REGIONS);
    double whole = report_whole_seconds(dump);
    for (size_t i = 0; i < shown && (region = json_array_get(regions, i)); i++)
        add_region(section, region, whole);
    section_note_omissions(section, dump, "regions", shown);
    json_t *imbalance = describe_imbalance(dump->root);
    if (imbalance)
        section_add_note(section, phrase("The %s.", json_string_value(imbalance)));
    json_decref(imbalance);
    section_add_note(section,
                     phrase("A region includes those within it. --region NAME reports one."));
}

static void add_seconds(json_t *region, double seconds)
{
    json_object_set_new(region, "mpi_seconds",
                        json_real(json_number_at(region, "mpi_seconds") + seconds));
}

/* A call's regions come from the innermost on. */
static void add_calls_under_way(json_t *root)
{
    size_t index, place;
    const json_t *call, *name;
    json_array_foreach(json_object_get(json_object_get(root, "snapshot"), "calls"), index, call) {
        const json_t *names = json_object_get(call, "regions");
        json_array_foreach(names, place, name) {
            json_t *region = rows_find(json_object_get(root, "regions"), json_string_value(name));
            add_seconds(region, json_number_at(call, "seconds"));
            for (size_t inner = 0; inner < place; inner++)
                add_seconds(rows_find(json_object_get(region, "regions"),
                                      json_string_value(json_array_get(names, inner))),
                            json_number_at(call, "seconds"));
        }
    }
}

static void subtract(json_t *later, json_t *earlier)
{
    add_calls_under_way(later);
    add_calls_under_way(earlier);
    stretch_subtract_rows(later, earlier, "regions");
}

static const struct exported_rows exported = {
    "regions",
    "region",
    {{"region", words_for_name}},
    (const char *const[]){"calls", "seconds", "mpi_seconds", NULL}};

/* clang-format off */
static const struct member region[] = {
    MUST("name", TEXT), MAY("mpi_seconds", AMOUNT), MAY("left_open", AMOUNT),
    MAY("stray_ends", AMOUNT), {"efficiency", OBJECT, false, efficiency_members}, ROW_MEMBERS, {0}};
static const struct member shape[] = {ROWS_SHAPE("regions", region), {0}};
/* clang-format on */

static const struct report_part report[] = {{section_of_chosen_region, SECTION_OF_JOB, true},
                                            {section_of_regions, SECTION_OF_PARTS, true},
                                            {0}};

const struct module_view regions_view = {.write = write_keys,
                                         .shape = shape,
                                         .warn = warn,
                                         .report = report,
                                         .subtract = subtract,
                                         .exported = &exported};
