/* The key "call_sites" of a dump. */
#include "common/array.h"
#include "modules/sites/merge.h"
#include "modules/sites/outside/compare.h"
#include "modules/sites/outside/report.h"
#include "modules/sites/outside/waiting.h"
#include "profile/dump/connections.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/rows.h"
#include "record/transfer.h"
#include "views/export/rows.h"
#include "views/report/row_cells.h"
#include "views/report/stretch.h"

static void name_site(const struct profile *profile, const struct table_row *row, json_t *object)
{
    json_set_text(object, "function", row->key.group);
    frames_describe_site(profile, row->key.name, object);
}

static void add_figures(const struct table_row *row, json_t *object)
{
    row_add_usage(row, object);
    uint64_t estimated = 0;
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count)
        estimated += cell->usage.estimated;
    if (estimated > 0)
        json_set_seconds(object, "sampled_seconds", estimated);
    site_add_waiting(row, object);
    row_add_sizes(row, ~0, object);
}

static void write_keys(struct profile *profile, json_t *dump)
{
    struct table *table = profile_part(profile, &sites_merge);
    if (table)
        sites_settle_shortest(table, connections_use_tcp(dump));
    rows_write(&(struct row_writer){"call_sites", name_site, add_figures}, profile, table, dump);
}

static json_t *row_for_call(const json_t *call)
{
    if (!json_object_get(call, "regions"))
        return NULL;
    json_t *row = json_copy((json_t *)call);
    for (const char *const *key = (const char *[]){"rank", "peer", "members", NULL}; *key; key++)
        json_object_del(row, *key);
    /* A site has no communicator of its request. */
    if (json_object_get(call, "request")) {
        json_object_del(row, "communicator");
        json_object_del(row, "communicator_size");
    }
    if (call_kind_of(json_string_at(call, "function")) != CALL_NEVER_WAITS)
        json_object_set(row, "wait_seconds", json_object_get(call, "seconds"));
    return row;
}

static void subtract(json_t *later, json_t *earlier)
{
    stretch_add_calls_under_way(later, "call_sites", row_for_call);
    stretch_add_calls_under_way(earlier, "call_sites", row_for_call);
    stretch_subtract_rows(later, earlier, "call_sites");
}

static struct words words_at(const json_t *site, const char *key)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    text_append(&text, "%s", json_string_at(site, key));
    phrase_mark_if_cut(&text);
    return words;
}

static struct words function_of(const json_t *site)
{
    return words_at(site, "function");
}

static struct words communicator_of(const json_t *site)
{
    return words_at(site, "communicator");
}

static const struct exported_rows exported = {
    "call_sites",
    "call_site",
    {{"function", function_of}, {"site", words_for_place}, {"communicator", communicator_of}},
    (const char *const[]){"calls", "bytes", "seconds", "wait_seconds", NULL}};

static const struct member site[] = {MUST("function", TEXT),
                                     SITE_MEMBERS,
                                     ROW_MEMBERS,
                                     MAY("wait_seconds", AMOUNT),
                                     MAY("polling_seconds", AMOUNT),
                                     MAY("sampled_seconds", AMOUNT),
                                     {0}};
static const struct member shape[] = {ROWS_SHAPE("call_sites", site), {0}};

static const struct report_part report[] = {{section_of_sites, SECTION_OF_SITES, true}, {0}};

const struct module_view sites_view = {.write = write_keys,
                                       .shape = shape,
                                       .report = report,
                                       .subtract = subtract,
                                       .compare = sites_compare,
                                       .add_to_diff = section_of_changed_sites,
                                       .exported = &exported};
