/* The key "traffic" of a dump, or "traffic_by_host" in its place. */
#include "modules/peers/merge.h"
#include "modules/peers/outside/report.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "profile/dump/writer.h"
#include "views/export/pvar_metrics.h"
#include "views/report/stretch.h"

static json_t *json_from_count(uint64_t count)
{
    return json_from_unsigned(count, false);
}

static void add_pair(json_t *pairs, const struct traffic_cell *cell)
{
    json_array_append_new(pairs, json_pack("{s:i, s:i, s:o, s:o}", "from", cell->from, "to",
                                           cell->to, "count", json_from_count(cell->count), "bytes",
                                           json_from_count(cell->bytes)));
}

static void add_to_row(json_t *rows, const struct traffic_cell *cell)
{
    json_t *row = json_array_get(rows, json_array_size(rows) - 1);
    if (!row || json_integer_at(row, "from") != cell->from) {
        row = json_pack("{s:i, s:[], s:[], s:[]}", "from", cell->from, "to", "count", "bytes");
        json_array_append_new(rows, row);
    }
    if (cell->to < 0) {
        json_object_set_new(row, "others",
                            json_pack("{s:i, s:o, s:o}", "hosts", -cell->to, "count",
                                      json_from_count(cell->count), "bytes",
                                      json_from_count(cell->bytes)));
        return;
    }
    json_array_append_new(json_object_get(row, "to"), json_integer(cell->to));
    json_array_append_new(json_object_get(row, "count"), json_from_count(cell->count));
    json_array_append_new(json_object_get(row, "bytes"), json_from_count(cell->bytes));
}

static void write_keys(struct profile *profile, json_t *dump)
{
    struct traffic_part *part = profile_part(profile, &peers_merge), none = {0};
    if (part ? part->hosts > 0 : profile->is_condensed)
        dump_mark_condensed(dump, "traffic");
    if (!part && profile->is_condensed)
        return;
    part = part ? part : &none;
    traffic_tidy(part);
    json_t *traffic = part->hosts > 0 ? json_pack("{s:b}", "complete",
                                                  profile->ranks_of_parts == profile->job.ranks)
                                      : json_object();
    for (enum flow flow = 0; flow < FLOWS; flow++)
        json_object_set_new(traffic, traffic_flows[flow].key, json_array());
    for (int i = 0; i < part->count; i++)
        (part->hosts > 0 ? add_to_row : add_pair)(
            json_object_get(traffic, traffic_flows[part->cells[i].flow].key), &part->cells[i]);
    json_object_set_new(dump, part->hosts > 0 ? "traffic_by_host" : "traffic", traffic);
    if (json_object_get(dump, "snapshot"))
        json_object_set_new(json_object_get(dump, "snapshot"), "traffic_complete",
                            json_boolean(!part->is_cut));
}

static void add_metrics(struct profile *of_rank, const struct rank_metrics *target)
{
    const struct traffic_part *part = profile_part(of_rank, &peers_merge);
    for (int i = 0; target->with_peers && part && i < part->count; i++) {
        const struct traffic_cell *cell = &part->cells[i];
        pvar_metrics_add_pair(
            target->metrics, target->labels, "peer", (int)cell->flow,
            (struct dump_pair){cell->from, cell->to, (double)cell->count, (double)cell->bytes});
    }
}

/* The lighter pairs of hosts differ between two dumps. */
static void subtract(json_t *later, json_t *earlier)
{
    json_t *traffic = json_object_get(later, "traffic"),
           *before = json_object_get(earlier, "traffic");
    for (enum flow flow = 0; flow < FLOWS; flow++)
        stretch_subtract_rows(traffic, before, traffic_flows[flow].key);
    if (traffic && before)
        return;
    json_object_del(later, "traffic");
    json_object_del(later, "traffic_by_host");
    dump_mark_condensed(later, "traffic");
}

/* clang-format off */
static const struct member pair[] = {
    MUST("from", RANK), MUST("to", RANK), MUST("count", AMOUNT), MUST("bytes", AMOUNT), {0}};
static const struct member traffic[] = {
    {"messages", OBJECTS, false, pair}, {"puts", OBJECTS, false, pair},
    {"gets", OBJECTS, false, pair}, {0}};
static const struct member others[] = {
    MUST("hosts", AMOUNT), MUST("count", AMOUNT), MUST("bytes", AMOUNT), {0}};
static const struct member row[] = {
    MUST("from", AMOUNT), MUST("to", AMOUNTS), MUST("count", AMOUNTS), MUST("bytes", AMOUNTS),
    {"others", OBJECT, false, others}, {0}};
static const struct member traffic_by_host[] = {
    MAY("complete", TRUTH), {"messages", OBJECTS, false, row}, {"puts", OBJECTS, false, row},
    {"gets", OBJECTS, false, row}, {0}};
static const struct member shape[] = {
    {"traffic", OBJECT, false, traffic}, {"traffic_by_host", OBJECT, false, traffic_by_host}, {0}};
/* clang-format on */

static const struct report_part report[] = {{find_tiny_messages, FINDING_OF_MESSAGES, false},
                                            {section_of_sizes, SECTION_OF_MESSAGES, false},
                                            {section_of_pairs, SECTION_OF_MESSAGES, false},
                                            {0}};

const struct module_view peers_view = {.write = write_keys,
                                       .shape = shape,
                                       .report = report,
                                       .subtract = subtract,
                                       .add_metrics = add_metrics};
