/* The key "files" of a dump, and its section of the report. */
#include "common/array.h"
#include "common/clock.h"
#include "modules/files/merge.h"
#include "modules/files/outside/findings.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/rows.h"
#include "views/export/rows.h"
#include "views/report/row_cells.h"
#include "views/report/stretch.h"

enum {
    TOP_FILES = 10
};

static void name_file(const struct profile *profile, const struct table_row *row, json_t *object)
{
    (void)profile;
    struct cursor name = cursor_over(row->key.name);
    json_set_text(object, "path", row->key.name.size > 0 ? cursor_string(&name) : "(other files)");
}

/* Of the reads and writes that have all of `wanted` and none of `unwanted`. */
static struct usage sum_accesses(const struct table_row *row, int wanted, int unwanted)
{
    struct usage sum = {0};
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count) {
        struct usage usage = cell->usage;
        usage.calls = cell->id & ACCESS_ENDS ? 0 : usage.calls;
        if (cell->id & (ACCESS_READS | ACCESS_WRITES) && (cell->id & wanted) == wanted &&
            !(cell->id & unwanted))
            usage_join(&sum, usage);
    }
    return sum;
}

static void add_figures(const struct table_row *row, json_t *object)
{
    static const struct {
        int wanted, unwanted;
        const char *calls, *bytes, *seconds;
    } kinds[] = {
        {ACCESS_READS, 0, "reads", "bytes_read", "read_seconds"},
        {ACCESS_WRITES, 0, "writes", "bytes_written", "write_seconds"},
        {0, ACCESS_IS_COLLECTIVE, "independent_calls", "independent_bytes", "independent_seconds"},
        {ACCESS_IS_COLLECTIVE, 0, "collective_calls", "collective_bytes", "collective_seconds"}};
    ARRAY_FOR_EACH(kind, kinds, ARRAY_LENGTH(kinds)) {
        struct usage sum = sum_accesses(row, kind->wanted, kind->unwanted);
        json_set_count(object, kind->calls, sum.calls);
        json_set_count(object, kind->bytes, sum.bytes);
        json_set_seconds(object, kind->seconds, sum.nanoseconds);
    }
    uint64_t nonblocking = sum_accesses(row, ACCESS_IS_NONBLOCKING, 0).calls,
             slowest = row->figures[FIGURE_TIME].max;
    json_set_count(object, "nonblocking_calls", nonblocking);
    /* A nonblocking access takes its time in a wait, which knows no file. */
    if (nonblocking == 0 && row->holders.count > 0 && slowest > 0)
        json_object_set_new(
            object, "bytes_per_second",
            json_real((double)row->figures[FIGURE_BYTES].sum / clock_to_seconds(slowest)));
    row_add_usage(row, object);
    row_add_sizes(row, ACCESS_SIZE_BITS, object);
}

static void write_keys(struct profile *profile, json_t *dump)
{
    rows_write(&(struct row_writer){"files", name_file, add_figures}, profile,
               profile_part(profile, &files_merge), dump);
}

static void add_file(json_t *section, const json_t *file)
{
    double reads = json_number_at(file, "reads"), writes = json_number_at(file, "writes"),
           bytes = json_number_at(file, "bytes"), accesses = reads + writes;
    char bandwidth[32] = "-";
    if (json_number_at(file, "bytes_per_second") > 0)
        text_append(&TEXT_IN(bandwidth), "%s/s",
                    human_bytes(json_number_at(file, "bytes_per_second")).text);
    SECTION_ADD_ROW(
        section, words_for_name(file).text, human_seconds(json_number_at(file, "seconds")).text,
        human_count(reads).text, human_count(writes).text,
        accesses > 0 ? human_bytes(bytes / accesses).text : "-", bandwidth,
        accesses > 0 ? human_share(json_number_at(file, "collective_calls"), accesses).text : "-");
}

static void section_of_files(const struct dump *dump, json_t *digest)
{
    const json_t *files = report_rows(dump, "files"), *file;
    if (json_array_size(files) == 0)
        return;
    json_t *section = digest_add_section(digest, "Files", "lrrrrrr",
                                         "file|time|reads|writes|size|bandwidth|collective");
    size_t shown = digest_most_rows(digest, TOP_FILES);
    for (size_t i = 0; i < shown && (file = json_array_get(files, i)); i++)
        add_file(section, file);
    section_note_omissions(section, dump, "files", shown);
}

static void subtract(json_t *later, json_t *earlier)
{
    stretch_subtract_rows(later, earlier, "files");
}

static const struct exported_rows exported = {
    "files",
    "file",
    {{"path", words_for_name}},
    (const char *const[]){"reads", "writes", "bytes_read", "bytes_written", "seconds", NULL}};

/* clang-format off */
static const struct member file[] = {
    MUST("path", TEXT), MAY("reads", AMOUNT), MAY("writes", AMOUNT), MAY("bytes_read", AMOUNT),
    MAY("bytes_written", AMOUNT), MAY("collective_calls", AMOUNT), MAY("bytes_per_second", AMOUNT),
    ROW_MEMBERS, {0}};
static const struct member shape[] = {ROWS_SHAPE("files", file), {0}};
/* clang-format on */

static const struct report_part report[] = {
    {find_small_io, FINDING_OF_FILES, false}, {section_of_files, SECTION_OF_PARTS, true}, {0}};

const struct module_view files_view = {.write = write_keys,
                                       .shape = shape,
                                       .report = report,
                                       .subtract = subtract,
                                       .exported = &exported};
