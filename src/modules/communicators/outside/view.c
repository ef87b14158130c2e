/* The keys "communicators" and "communicator_times" of a dump, and the section of the second. */
#include "modules/communicators/merge.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "profile/dump/rows.h"
#include "profile/profile.h"
#include "views/export/rows.h"
#include "views/report/row_cells.h"
#include "views/report/stretch.h"

#include <limits.h>

enum {
    TOP_COMMUNICATORS = 10
};

static json_t *describe(struct used_kind used)
{
    struct cursor kind = cursor_over(used.kind);
    json_t *json = json_object();
    json_set_text(json, "name", cursor_string(&kind));
    json_object_set_new(json, "size", json_integer(cursor_below(&kind, INT_MAX)));
    json_set_text(json, "form", cursor_string(&kind));
    json_set_text(json, "members", cursor_string(&kind));
    json_object_set_new(json, "outside", json_integer(cursor_below(&kind, INT_MAX)));
    json_object_set_new(json, "inter", json_boolean(cursor_number(&kind)));
    json_object_set_new(json, "count", json_from_unsigned(used.count, false));
    return json;
}

static void name_comm(const struct profile *profile, const struct table_row *row, json_t *object)
{
    struct cursor name = cursor_over(row->key.name);
    if (!frames_describe_comm(profile, cursor_bytes(&name), object))
        json_set_text(object, "name", "(other communicators)");
}

static void write_keys(struct profile *profile, json_t *dump)
{
    struct communicators_part *part = profile_part(profile, &communicators_merge);
    json_t *list = json_array();
    for (int i = 0; part && i < part->count; i++)
        json_array_append_new(list, describe(part->kinds[i]));
    json_object_set_new(dump, "communicators", list);
    json_object_set_new(dump, "communicators_complete", json_boolean(part && !part->is_cut));
    rows_write(&(struct row_writer){"communicator_times", name_comm, row_add_usage}, profile,
               part ? &part->times : NULL, dump);
}

/* With one communicator, the call sites say it all. */
static void section_of_communicators(const struct dump *dump, json_t *digest)
{
    const json_t *comms = report_rows(dump, "communicator_times"), *comm;
    if (json_array_size(comms) < 2 && digest_most_rows(digest, 0) == 0)
        return;
    json_t *section = digest_add_section(digest, "Communicators", "lrrrrr",
                                         "communicator|time|share|calls|bytes|most, on rank");
    size_t shown = digest_most_rows(digest, TOP_COMMUNICATORS);
    double whole = report_whole_seconds(dump);
    for (size_t i = 0; i < shown && (comm = json_array_get(comms, i)); i++)
        SECTION_ADD_ROW(
            section, words_for_name(comm).text, human_seconds(json_number_at(comm, "seconds")).text,
            human_share(json_number_at(comm, "seconds"), whole).text,
            human_count(json_number_at(comm, "calls")).text,
            human_bytes(json_number_at(comm, "bytes")).text, words_for_most(comm, "seconds").text);
    section_note_omissions(section, dump, "communicator_times", shown);
    section_explain_if_empty(section, "No call on one was counted.");
}

static json_t *row_for_call(const json_t *call)
{
    return json_pack("{s:O, s:O}", "name", json_object_get(call, "communicator"), "size",
                     json_object_get(call, "communicator_size"));
}

static void subtract(json_t *later, json_t *earlier)
{
    stretch_add_calls_under_way(later, "communicator_times", row_for_call);
    stretch_add_calls_under_way(earlier, "communicator_times", row_for_call);
    stretch_subtract_rows(later, earlier, "communicator_times");
}

static const struct exported_rows exported = {
    "communicator_times",
    "communicator",
    {{"communicator", words_for_name}},
    (const char *const[]){"calls", "bytes", "seconds", NULL}};

/* clang-format off */
static const struct member communicator[] = {
    MAY("name", TEXT), MAY("size", AMOUNT), MAY("form", TEXT), MAY("members", TEXT),
    MAY("outside", AMOUNT), MAY("inter", TRUTH), MAY("count", AMOUNT), {0}};
static const struct member times[] = {MUST("name", TEXT), MAY("size", AMOUNT), ROW_MEMBERS, {0}};
static const struct member shape[] = {
    ROWS_SHAPE("communicator_times", times),
    {"communicators", OBJECTS, false, communicator}, MAY("communicators_complete", TRUTH), {0}};
/* clang-format on */

static const struct report_part report[] = {{section_of_communicators, SECTION_OF_PARTS, true},
                                            {0}};

const struct module_view communicators_view = {.write = write_keys,
                                               .shape = shape,
                                               .report = report,
                                               .subtract = subtract,
                                               .exported = &exported};
