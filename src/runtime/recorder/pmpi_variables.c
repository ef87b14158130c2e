#include "runtime/recorder/pmpi_variables.h"

#include "common/array.h"
#include "mpit/api/catalog.h"
#include "runtime/recorder/items.h"

#include <string.h>

struct pmpi_variable {
    const struct item *item;
    struct watch watch; /* of a pvar that builds up */
    struct bytes reading;
};

static struct {
    struct pmpi_variable *items;
    int count;
    int seen[ENTRY_CVAR + 1]; /* of the catalog's items */
    bool has_started;
    bool has_had_write; /* which may have changed synonyms too */
    struct buffer raw, reading;
} theirs;

static void read_pvar(const struct item *pvar, const struct watch *watch)
{
    if (watch_read(watch, &theirs.raw, &theirs.reading))
        translate_pvar(&theirs.reading, item_info(pvar).type, theirs.raw.data, watch->count);
}

/* A state is best bound anew, since its length may have changed. */
static void read_variable(struct pmpi_variable *variable)
{
    const struct item *item = variable->item;
    struct watch glance;
    buffer_rewind(&theirs.reading);
    if (item->kind == ENTRY_CVAR) {
        item_read_cvar(item, &theirs.raw, &(int){0}, &theirs.reading);
    } else if (item_builds_up(item)) {
        if (variable->watch.handle == MPI_T_PVAR_HANDLE_NULL)
            return;
        read_pvar(item, &variable->watch);
    } else if (watch_open(&glance, item, &theirs.reading)) {
        read_pvar(item, &glance);
        watch_close(&glance);
    }
    items_keep(&variable->reading, &theirs.reading);
}

static void add(const struct item *item, struct buffer *descriptions)
{
    struct pmpi_variable *grown = array_grow(theirs.items, theirs.count, sizeof *grown);
    if (!grown)
        return;
    theirs.items = grown;
    struct pmpi_variable *variable = &grown[theirs.count++];
    *variable = (struct pmpi_variable){.item = item, .watch.handle = MPI_T_PVAR_HANDLE_NULL};
    struct mpit_info info = item_info(item);
    translate_variable(descriptions, &info, (struct variable){0});

    buffer_rewind(&theirs.reading);
    if (item_builds_up(item) && theirs.has_started)
        reading_put_text(&theirs.reading, FORM_ERROR,
                         "it appeared after MPI_Init, so its start was missed");
    else if (item_builds_up(item))
        watch_open(&variable->watch, item, &theirs.reading);
    items_keep(&variable->reading, &theirs.reading);
    read_variable(variable);
}

void pmpi_variables_refresh(struct buffer *descriptions, bool reads_all)
{
    for (int i = 0; i < theirs.count; i++)
        if (theirs.items[i].item->kind == ENTRY_PVAR || reads_all || theirs.has_had_write)
            read_variable(&theirs.items[i]);
    theirs.has_had_write = false;
    for (enum entry_kind kind = ENTRY_PVAR; kind <= ENTRY_CVAR; kind++)
        for (int count = mpit_update_catalog(kind); theirs.seen[kind] < count; theirs.seen[kind]++)
            if (!mpit_item(kind, theirs.seen[kind])->own)
                add(mpit_item(kind, theirs.seen[kind]), descriptions);
    theirs.has_started = true;
}

void pmpi_variables_refresh_cvar(const struct item *cvar)
{
    theirs.has_had_write = true;
    for (int i = 0; i < theirs.count; i++)
        if (theirs.items[i].item == cvar)
            read_variable(&theirs.items[i]);
}

void pmpi_variables_put_readings(struct buffer *readings)
{
    for (int i = 0; i < theirs.count; i++) {
        if (theirs.items[i].item->is_hidden)
            reading_put_absent(readings);
        else
            items_put_kept(readings, theirs.items[i].reading);
    }
}

const struct item *pmpi_variables_find_cvar(const char *name)
{
    for (int i = 0; i < theirs.count; i++)
        if (theirs.items[i].item->kind == ENTRY_CVAR &&
            strcmp(theirs.items[i].item->name, name) == 0)
            return theirs.items[i].item;
    return NULL;
}
