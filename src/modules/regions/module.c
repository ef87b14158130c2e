/* The parts of the program that it has marked itself. */
#include "modules/module.h"
#include "modules/item_pvars.h"
#include "modules/regions/pcontrol.h"
#include "modules/regions/regions.h"
#include "mpit/registry/labels.h"
#include "record/heap.h"

#include <inttypes.h>

static void print_labels(struct items items, struct text *lines)
{
    ITEMS_FOR_EACH(region_item, region, items, ITEM_REGION)
    {
        const struct region_item *parent = item_at(items, region->parent, ITEM_REGION);
        item_print_text(items, region->name, lines);
        text_append(lines, "\t%" PRId64 "\n", parent ? (int64_t)parent->head.index : -1);
    }
}

static int read_own_figure(const struct pvarium_query *query, uint64_t *values)
{
    bool is_time = ((const struct item_pvar *)query->context)->figure == USAGE_TIME;
    uint64_t now = region_now();
    memset(values, 0, (size_t)query->count * sizeof *values);
    struct items items = heap_items();
    ITEMS_FOR_EACH(region_item, region, items, ITEM_REGION)
    if (region->head.index < (uint32_t)query->count)
        values[region->head.index] =
            is_time ? region_item_nanoseconds(region, now) : pvarium_load(&region->calls);
    return PVARIUM_OK;
}

static void add_to_regions(const struct usage_walk *walk, uint64_t *values,
                           const struct pvarium_query *query)
{
    for (const struct region_item *region =
             item_at(walk->items, walk->item->key.region, ITEM_REGION);
         region; region = item_at(walk->items, region->parent, ITEM_REGION))
        item_pvar_add_at(region->head.index, walk, values, query);
}

static const struct pvarium_item meanings[] = {{"switch", PCONTROL_SWITCH},
                                               {"regions", PCONTROL_REGIONS}};
static const struct pvarium_enum meaning_enum = PVARIUM_ENUM("pvarium_pcontrol", meanings);

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_regions", "pvarium", "The parts of the program that it has marked."),
    ITEM_LINES(
        "region_labels", print_labels,
        "A line for each region within each parent, with two tab-separated fields: its name, "
        "and the parent's element or -1."),
    ITEM_PVAR(PVARIUM_COUNTER, "region_calls", read_own_figure, "calls",
              "How often each of region_labels was begun.", .figure = USAGE_CALLS),
    ITEM_PVAR(PVARIUM_TIMER, "region_time", item_pvar_read_seconds, NULL,
              "Time in each of region_labels.", .read = read_own_figure, .figure = USAGE_TIME),
    ITEM_SUMS("region_mpi", "within each of region_labels.", ITEM_SITE, add_to_regions),
    PVARIUM_CVAR_ENUM(PVARIUM_SCOPE_LOCAL, "PVARIUM_PCONTROL", &pcontrol_meaning, &meaning_enum,
                      NULL,
                      "What MPI_Pcontrol does: switch counting with 0 and 1, or begin and end "
                      "regions with (1, \"name\") and (-1, \"name\"), as under IPM."),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

const struct module regions_module = {.tables = {&table}};
