/* The calls, bytes and time on each MPI-IO file. */
#include "modules/module.h"
#include "modules/item_pvars.h"
#include "modules/usage.h"
#include "mpit/registry/labels.h"

static void print_labels(struct items items, struct text *lines)
{
    ITEMS_FOR_EACH(usage_item, file, items, ITEM_FILE)
    {
        item_print_text(items, file->key.function, lines);
        text_append(lines, "\t");
        item_print_text(items, file->key.place, lines);
        text_append(lines, "\t");
        item_print_region(items, file->key.region, lines);
        text_append(lines, "\n");
    }
}

static void print_sizes(struct items items, struct text *lines)
{
    item_print_sizes(items, ITEM_FILE, lines);
}

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_files", "pvarium", "The files of MPI-IO."),
    ITEM_LINES("file_labels", print_labels,
               "A line for each MPI function on each file, with three tab-separated fields: the "
               "function, the path and the region."),
    ITEM_SUMS("file", "of each of file_labels.", ITEM_FILE, item_pvar_add_to_own),
    ITEM_LINES("file_sizes", print_sizes, "The sizes of their accesses. " ITEM_SIZES_DESCRIPTION),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

static void start(struct job *job)
{
    (void)job;
    usage_clear(ITEM_FILE);
}

const struct module files_module = {.tables = {&table}, .start = start};
