#include "modules/sites/variables.h"

#include "modules/item_pvars.h"
#include "modules/sites/depth.h"
#include "mpit/registry/labels.h"
#include "record/heap.h"

static void print_labels(struct items items, struct text *lines)
{
    ITEMS_FOR_EACH(usage_item, site, items, ITEM_SITE)
    {
        item_print_text(items, site->key.function, lines);
        text_append(lines, "\t");
        item_print_frames(items, site->key.place, lines);
        text_append(lines, "\t");
        item_print_comm(items, site->key.comm, lines);
        text_append(lines, "\t");
        item_print_region(items, site->key.region, lines);
        text_append(lines, "\n");
    }
}

static void print_sizes(struct items items, struct text *lines)
{
    item_print_sizes(items, ITEM_SITE, lines);
}

static int refuse_once_in_use(const struct pvarium_change *change)
{
    (void)change;
    return heap_items().count > 0 ? PVARIUM_NEVER : PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_sites", "pvarium", "The places in the application that call MPI."),
    ITEM_LINES("site_labels", print_labels,
               "A line for each call site, with four tab-separated fields: the MPI function, the "
               "place as OBJECT+ADDRESS or SCRIPT:LINE, the communicator and the region."),
    ITEM_SUMS("site", "at each of site_labels.", ITEM_SITE, item_pvar_add_to_own),
    ITEM_SUM(PVARIUM_GENERIC, "site_longest", "nanoseconds",
             "The longest call at each of site_labels.", ITEM_SITE, USAGE_LONGEST,
             item_pvar_add_to_own),
    ITEM_LINES("site_sizes", print_sizes, "The sizes of their calls. " ITEM_SIZES_DESCRIPTION),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL | PVARIUM_BEFORE_INIT, "PVARIUM_CALL_DEPTH", &call_depth,
                     0, MOST_CALL_DEPTH, NULL,
                     "How many of the application's frames make a call site."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL | PVARIUM_BEFORE_INIT, "PVARIUM_PROFILE_KIB", &heap.kib,
                     HEAP_LEAST_KIB, HEAP_MOST_KIB, refuse_once_in_use,
                     "The most memory that a rank takes for call sites, communicators, regions and "
                     "files, in KiB."),
};

const struct pvarium_table sites_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
