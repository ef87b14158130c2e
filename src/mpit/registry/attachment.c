#include "mpit/registry/attachment.h"

#include "common/clock.h"
#include "mpit/registry/events.h"
#include "mpit/registry/marks.h"

/* The functions are never taken back: a thread of the library may be about to call one. */
static void link_storage(struct registry_entry *entry, size_t element)
{
    void *storage = row_storage(&entry->row, element);
    if (entry->kind == ENTRY_EVENT) {
        pvarium_store(&((struct pvarium_event *)storage)->raise_, event_raise);
    } else if (row_is_watermark(&entry->row)) {
        pvarium_store(&((struct pvarium_level *)storage)->notify_, marks_notify);
    } else if (entry->row.source.type == PVARIUM_TYPE_TIMER_) {
        pvarium_store(&((struct pvarium_timer *)storage)->begin_, clock_nanoseconds);
        pvarium_store(&((struct pvarium_timer *)storage)->end_, marks_end_interval);
    }
    void *link = entry->marks ? (void *)&entry->marks[element] : entry;
    __atomic_store_n(&entry_watch(entry, element)->link, link, __ATOMIC_RELEASE);
}

static size_t watched_elements(const struct registry_entry *entry)
{
    return entry_watch(entry, 0) ? entry->row.source.count : 0;
}

bool entry_attach(struct registry_entry *entry, const struct pvarium_row *row)
{
    entry->row.source.storage = row->source.storage;
    entry->row.source.stride = row->source.stride;
    entry->row.source.read = row->source.read;
    entry->row.source.length = row->source.length;
    entry->row.change = row->change;
    entry->row.context = row->context;

    size_t count = watched_elements(entry);
    for (size_t element = 0; element < count; element++)
        if (pvarium_load(&entry_watch(entry, element)->link))
            return false;
    for (size_t element = 0; element < count; element++)
        link_storage(entry, element);
    return true;
}

void entry_detach(struct registry_entry *entry)
{
    for (size_t element = 0, count = watched_elements(entry); element < count; element++) {
        pvarium_store(&entry_watch(entry, element)->watchers, 0);
        pvarium_store(&entry_watch(entry, element)->link, NULL);
    }
}
