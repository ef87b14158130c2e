#include "runtime/recorder/journal.h"

#include "common/clock.h"
#include "record/record.h"
#include "runtime/sync_point.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

/* The texts move as they grow, so the change has no pointers until it is put. */
struct entry {
    struct change change;
    size_t name, value, effect; /* offsets in the texts */
};

static struct {
    pthread_mutex_t lock;
    _Atomic unsigned version;
    struct buffer entries; /* by id */
    struct buffer texts;
    int count;
} journal = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct entry *entry_at(int place)
{
    return (struct entry *)journal.entries.data + place;
}

/* Where the entry is, or would be. */
static int place_of(int64_t id)
{
    int place = journal.count;
    while (place > 0 && entry_at(place - 1)->change.id >= id)
        place--;
    return place;
}

/* Takes the lock, and gives NULL if there is none. */
static struct entry *open_entry(int64_t id)
{
    pthread_mutex_lock(&journal.lock);
    int place = place_of(id);
    return place < journal.count && entry_at(place)->change.id == id ? entry_at(place) : NULL;
}

static void close_altered(void)
{
    bool has_unsettled = false;
    for (int i = 0; i < journal.count; i++)
        has_unsettled |= !entry_at(i)->change.is_settled;
    sync_point_ask_for_commit(has_unsettled);
    journal.version++;
    pthread_mutex_unlock(&journal.lock);
}

unsigned journal_version(void)
{
    return journal.version;
}

bool journal_add(const struct request *request, bool is_local)
{
    if (open_entry(request->id)) {
        pthread_mutex_unlock(&journal.lock);
        return true;
    }
    struct entry entry = {.change = {.id = request->id, .is_local = is_local},
                          .name = journal.texts.size};
    buffer_put_string(&journal.texts, request->name);
    entry.value = journal.texts.size;
    buffer_put_string(&journal.texts, request->value);
    bool is_added = !journal.texts.has_failed && buffer_extend(&journal.entries, sizeof entry);
    if (is_added) {
        int place = place_of(request->id);
        memmove(entry_at(place + 1), entry_at(place),
                (size_t)(journal.count++ - place) * sizeof entry);
        *entry_at(place) = entry;
    }
    close_altered();
    return is_added;
}

static bool is_unsettled(const struct change *change)
{
    return !change->is_settled;
}

static bool is_pending_locally(const struct change *change)
{
    return change->is_local && change->outcome == OUTCOME_PENDING;
}

static bool find_next(int64_t after, bool (*fits)(const struct change *), struct request *request)
{
    pthread_mutex_lock(&journal.lock);
    int place = place_of(after + 1);
    while (place < journal.count && !fits(&entry_at(place)->change))
        place++;
    bool is_found = place < journal.count;
    if (is_found) {
        const struct entry *entry = entry_at(place);
        *request = (struct request){.id = entry->change.id};
        text_append(&TEXT_IN(request->name), "%s", journal.texts.data + entry->name);
        text_append(&TEXT_IN(request->value), "%s", journal.texts.data + entry->value);
    }
    pthread_mutex_unlock(&journal.lock);
    return is_found;
}

bool journal_next_unsettled(int64_t after, struct request *request)
{
    return find_next(after, is_unsettled, request);
}

bool journal_next_local(struct request *request)
{
    return find_next(0, is_pending_locally, request);
}

bool journal_is_overtaken(const struct request *request)
{
    bool is_overtaken = false;
    pthread_mutex_lock(&journal.lock);
    for (int i = place_of(request->id + 1); i < journal.count; i++)
        is_overtaken |= entry_at(i)->change.outcome == OUTCOME_APPLIED &&
                        strcmp(journal.texts.data + entry_at(i)->name, request->name) == 0;
    pthread_mutex_unlock(&journal.lock);
    return is_overtaken;
}

void journal_record(int64_t id, enum outcome outcome, struct bytes effect)
{
    struct entry *entry = open_entry(id);
    if (entry)
        entry->change.outcome = outcome;
    if (entry && outcome == OUTCOME_APPLIED) {
        entry->effect = journal.texts.size;
        buffer_append(&journal.texts, effect.data, effect.size);
        entry->change.effect.size = journal.texts.size - entry->effect;
        entry->change.time = time(NULL);
        entry->change.seconds = clock_to_seconds(record_elapsed(&record_head, clock_nanoseconds()));
    }
    close_altered();
}

enum outcome journal_outcome(int64_t id)
{
    const struct entry *entry = open_entry(id);
    enum outcome outcome = entry ? entry->change.outcome : OUTCOME_NO_MEMORY;
    pthread_mutex_unlock(&journal.lock);
    return outcome;
}

void journal_settle(int64_t id, struct verdict verdict)
{
    struct entry *entry = open_entry(id);
    if (entry) {
        entry->change.is_settled = true;
        entry->change.verdict = verdict;
    }
    close_altered();
}

void journal_put(struct buffer *buffer)
{
    pthread_mutex_lock(&journal.lock);
    for (int i = 0; i < journal.count; i++) {
        struct change change = entry_at(i)->change;
        change.name = journal.texts.data + entry_at(i)->name;
        change.effect.data = journal.texts.data + entry_at(i)->effect;
        change_put(buffer, &change);
    }
    pthread_mutex_unlock(&journal.lock);
}
