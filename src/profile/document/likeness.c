#include "profile/document/likeness.h"

#include "common/hash.h"
#include "common/json_values.h"
#include "profile/document/tally.h"

static size_t place_of(const char *key)
{
    return (hash_add(HASH_START, key, strlen(key)) >> 32) % LIKENESS_PRINTS;
}

void likeness_take(const json_t *tally, struct likeness *likeness)
{
    for (size_t place = 0; place < LIKENESS_PRINTS; place++)
        likeness->prints[place] = tally ? HASH_START : 0;
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++) {
        const char *key;
        const json_t *entry;
        json_object_foreach(tally_entries(tally, section), key, entry) {
            bool is_wanted = json_object_get(entry, "info") != NULL;
            uint64_t *print = &likeness->prints[place_of(key)];
            /* Ranks that number them differently only lose the saving. */
            *print = hash_add(hash_add(*print, key, strlen(key) + 1), &is_wanted, sizeof is_wanted);
            *print = json_add_to_hash(*print, tally_run_at(entry, 0).reading);
        }
    }
}

void likeness_join(struct likeness *likeness, const struct likeness *other)
{
    for (size_t place = 0; place < LIKENESS_PRINTS; place++)
        if (likeness->prints[place] != other->prints[place])
            likeness->prints[place] = 0;
}

static bool may_differ(const char *key, const void *likeness)
{
    return ((const struct likeness *)likeness)->prints[place_of(key)] == 0;
}

void likeness_apply(const struct likeness *likeness, json_t **tally, int rank, int size)
{
    tally_settle_idle(tally, rank, may_differ, likeness);
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++) {
        json_t *entries = tally_entries(*tally, section), *entry;
        const char *key;
        void *next;
        json_object_foreach_safe(entries, next, key, entry)
        {
            if (may_differ(key, likeness))
                continue;
            if (rank == 0 && json_object_get(entry, "info"))
                tally_stretch(entry, size - 1);
            else
                json_object_del(entries, key);
        }
    }
}
