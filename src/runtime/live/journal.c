#include "runtime/live/journal.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/json_values.h"

struct journal_entry {
    int64_t id;
    char *name, *value;
    bool needs_agreement, is_settled;
    enum outcome outcome;
    struct verdict verdict;
    json_t *effect; /* its members join the entry's JSON */
};

/* Where the entry is, or would be. */
static int place_of(const struct journal *journal, int64_t id)
{
    int place = journal->count;
    while (place > 0 && journal->entries[place - 1].id >= id)
        place--;
    return place;
}

/* Takes the lock, and gives NULL if there is none. */
static struct journal_entry *open_entry(struct journal *journal, int64_t id)
{
    pthread_mutex_lock(&journal->lock);
    int place = place_of(journal, id);
    return place < journal->count && journal->entries[place].id == id ? &journal->entries[place]
                                                                      : NULL;
}

static void close_altered(struct journal *journal)
{
    bool has_unsettled = false;
    for (int i = 0; i < journal->count; i++)
        has_unsettled |= !journal->entries[i].is_settled;
    journal->services->ask_for_meeting(has_unsettled);
    journal->version++;
    pthread_mutex_unlock(&journal->lock);
}

bool journal_knows(struct journal *journal, int64_t id)
{
    bool is_known = open_entry(journal, id) != NULL;
    pthread_mutex_unlock(&journal->lock);
    return is_known;
}

static bool insert(struct journal *journal, struct journal_entry entry)
{
    struct journal_entry *grown = entry.name && entry.value
                                      ? array_grow(journal->entries, journal->count, sizeof entry)
                                      : NULL;
    if (!grown) {
        free(entry.name);
        free(entry.value);
        return false;
    }
    journal->entries = grown;
    int place = place_of(journal, entry.id);
    memmove(grown + place + 1, grown + place, (size_t)(journal->count++ - place) * sizeof entry);
    grown[place] = entry;
    return true;
}

bool journal_add(struct journal *journal, const struct request *request, bool needs_agreement)
{
    if (open_entry(journal, request->id)) {
        pthread_mutex_unlock(&journal->lock);
        return true;
    }
    bool is_added = insert(journal, (struct journal_entry){.id = request->id,
                                                           .name = strdup(request->name),
                                                           .value = strdup(request->value),
                                                           .needs_agreement = needs_agreement});
    close_altered(journal);
    return is_added;
}

static bool is_unsettled(const struct journal_entry *entry)
{
    return !entry->is_settled;
}

static bool is_pending_locally(const struct journal_entry *entry)
{
    return !entry->needs_agreement && entry->outcome == OUTCOME_PENDING;
}

static bool find_next(struct journal *journal, int64_t after,
                      bool (*fits)(const struct journal_entry *), struct request *request)
{
    pthread_mutex_lock(&journal->lock);
    int place = place_of(journal, after + 1);
    while (place < journal->count && !fits(&journal->entries[place]))
        place++;
    bool is_found = place < journal->count;
    if (is_found) {
        const struct journal_entry *entry = &journal->entries[place];
        *request = (struct request){.id = entry->id};
        text_append(&TEXT_IN(request->name), "%s", entry->name);
        text_append(&TEXT_IN(request->value), "%s", entry->value);
    }
    pthread_mutex_unlock(&journal->lock);
    return is_found;
}

bool journal_next_unsettled(struct journal *journal, int64_t after, struct request *request)
{
    return find_next(journal, after, is_unsettled, request);
}

bool journal_next_local(struct journal *journal, struct request *request)
{
    return find_next(journal, 0, is_pending_locally, request);
}

bool journal_is_overtaken(struct journal *journal, const struct request *request)
{
    bool is_overtaken = false;
    pthread_mutex_lock(&journal->lock);
    for (int i = place_of(journal, request->id + 1); i < journal->count; i++)
        is_overtaken |= journal->entries[i].outcome == OUTCOME_APPLIED &&
                        strcmp(journal->entries[i].name, request->name) == 0;
    pthread_mutex_unlock(&journal->lock);
    return is_overtaken;
}

void journal_record(struct journal *journal, int64_t id, enum outcome outcome, const json_t *result)
{
    struct journal_entry *entry = open_entry(journal, id);
    if (entry) {
        entry->outcome = outcome;
        json_drop(&entry->effect);
    }
    if (entry && outcome == OUTCOME_APPLIED)
        entry->effect = json_pack(
            "{s:O?, s:O?, s:o, s:f}", "value", json_object_get(result, "value"), "previous",
            json_object_get(result, "previous"), "time", json_from_time(time(NULL)), "seconds",
            clock_to_seconds(clock_nanoseconds() - journal->started_nanoseconds));
    close_altered(journal);
}

enum outcome journal_outcome(struct journal *journal, int64_t id)
{
    const struct journal_entry *entry = open_entry(journal, id);
    enum outcome outcome = entry ? entry->outcome : OUTCOME_NO_MEMORY;
    pthread_mutex_unlock(&journal->lock);
    return outcome;
}

void journal_settle(struct journal *journal, int64_t id, struct verdict verdict)
{
    struct journal_entry *entry = open_entry(journal, id);
    if (entry) {
        entry->is_settled = true;
        entry->verdict = verdict;
    }
    close_altered(journal);
}

static json_t *entry_to_json(const struct journal_entry *entry)
{
    static const char *const states[] = {"pending", "applied", "overtaken"};
    bool is_refused = outcome_is_refusal(entry->outcome);
    json_t *json = entry->effect ? json_shallow_copy(entry->effect) : json_object();
    json_put(&json, "id", json_integer(entry->id));
    json_put(&json, "name", json_string(entry->name));
    json_put(&json, "state", json_string(is_refused ? "refused" : states[entry->outcome]));
    json_put(&json, "local", json_boolean(!entry->needs_agreement));
    json_put(&json, "settled", json_boolean(entry->is_settled));
    if (is_refused)
        json_put(&json, "reason", json_string(outcome_reason(entry->outcome)));
    if (outcome_is_refusal(entry->verdict.outcome))
        json_put(&json, "refusal",
                 json_pack("{s:i, s:s}", "rank", entry->verdict.rank, "reason",
                           outcome_reason(entry->verdict.outcome)));
    return json;
}

json_t *journal_to_json(struct journal *journal)
{
    json_t *entries = json_array();
    pthread_mutex_lock(&journal->lock);
    for (int i = 0; i < journal->count; i++)
        json_push(&entries, entry_to_json(&journal->entries[i]));
    pthread_mutex_unlock(&journal->lock);
    return entries;
}

void journal_clear(struct journal *journal)
{
    for (int i = 0; i < journal->count; i++) {
        free(journal->entries[i].name);
        free(journal->entries[i].value);
        json_decref(journal->entries[i].effect);
    }
    free(journal->entries);
}
