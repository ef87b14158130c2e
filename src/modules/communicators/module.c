/* The communicators that a rank has used, the calls on each, and the maps of their ranks. */
#include "modules/module.h"
#include "modules/item_pvars.h"
#include "mpi/comm_table.h"
#include "mpi/members.h"
#include "mpit/registry/labels.h"
#include "record/heap.h"

#include <inttypes.h>

enum {
    ROOM_TO_GROW = 16384
};

static void print_kinds(struct text *text)
{
    uint64_t count;
    const struct comm_kind *kind;
    for (int i = 0; (kind = comm_table_at(i, &count)); i++)
        if (count > 0)
            text_append(text, "%" PRIu64 "\t%s\t%d\t%d\t%s\t%s\t%s\n", count,
                        kind->is_inter ? "inter" : "intra", kind->size, kind->outside, kind->form,
                        kind->members, kind->name);
}

static int measure_comm_table(const struct pvarium_query *query)
{
    (void)query;
    struct text measured = {0};
    print_kinds(&measured);
    return (int)measured.length + ROOM_TO_GROW;
}

static int read_comm_table(const struct pvarium_query *query, char *value)
{
    struct text text = {.data = value, .size = (size_t)query->count};
    value[0] = '\0';
    print_kinds(&text);
    return text_fits(&text) ? PVARIUM_OK : PVARIUM_NO_MEMORY;
}

static void print_labels(struct items items, struct text *lines)
{
    ITEMS_FOR_EACH(comm_item, comm, items, ITEM_COMM)
    {
        item_print_comm(items, heap_reference_of(comm), lines);
        text_append(lines, "\t%" PRIu32 "\n", comm->size);
    }
}

static void add_to_comm(const struct usage_walk *walk, uint64_t *values,
                        const struct pvarium_query *query)
{
    const struct comm_item *comm = item_at(walk->items, walk->item->key.comm, ITEM_COMM);
    if (comm)
        item_pvar_add_at(comm->head.index, walk, values, query);
}

#define MAPS(name, form, what)                                                                     \
    PVARIUM_PVAR(PVARIUM_LEVEL, name, &rankmap_totals.maps[form], "maps",                          \
                 "Live rank maps of communicators and windows that are " what ".")

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_comm", "pvarium", "Communicators and their maps to world ranks."),
    MAPS("rankmap_strided", RANKMAP_STRIDED, "an offset and a stride"),
    MAPS("rankmap_ranges", RANKMAP_RANGES, "runs of consecutive ranks"),
    MAPS("rankmap_bitmap", RANKMAP_BITMAP, "a bit for each world rank"),
    MAPS("rankmap_dense", RANKMAP_DENSE, "a plain list"),
    PVARIUM_PVAR(PVARIUM_LEVEL, "rankmap_bytes", &rankmap_totals.bytes, "bytes",
                 "Memory in the live rank maps."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "comm_list", read_comm_table, measure_comm_table, NULL, NULL,
        "The communicators that this rank has communicated on, freed ones included. Alike ones "
        "share a line, with seven tab-separated fields: their number, intra or inter, size, "
        "members outside the job, form of the rank map, world ranks and name."),
    PVARIUM_PVAR(PVARIUM_LEVEL, "comm_unlisted", &comm_table_unlisted, "communicators",
                 "Communicators that are not in comm_list, which holds 256 lines and 1 MiB."),
    ITEM_LINES("comm_labels", print_labels,
               "A line for each communicator, with two tab-separated fields: its name or else the "
               "call that made it, and its size. Alike ones share a line."),
    ITEM_SUMS("comm", "on each of comm_labels.", ITEM_SITE, add_to_comm),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

static void sample(struct buffer *part)
{
    buffer_put_number(part, pvarium_load(&comm_table_unlisted) > 0);
    uint64_t count;
    const struct comm_kind *kind;
    for (int i = 0; (kind = comm_table_at(i, &count)); i++) {
        if (count == 0)
            continue;
        buffer_put_number(part, count);
        size_t beginning = buffer_begin_bytes(part);
        buffer_put_string(part, kind->name);
        buffer_put_int(part, kind->size);
        buffer_put_string(part, kind->form);
        buffer_put_string(part, kind->members);
        buffer_put_int(part, kind->outside);
        buffer_put_number(part, kind->is_inter);
        buffer_end_bytes(part, beginning);
    }
}

const struct module communicators_module = {.tables = {&table}, .sample = sample};
