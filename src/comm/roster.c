#include "comm/roster.h"

#include "include/pvarium.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_KINDS = 256,
    MOST_BYTES = 1 << 20
};

uint64_t roster_unlisted;

static struct {
    pthread_mutex_t lock; /* for adding kinds */
    _Atomic int length;
    size_t bytes;
    char *kinds[MOST_KINDS];
    uint64_t counts[MOST_KINDS];
} roster = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Sets `*kind` to NULL if it keeps it. */
static uint64_t *counter_for(char **kind)
{
    int length = roster.length;
    for (int i = 0; i < length; i++)
        if (strcmp(roster.kinds[i], *kind) == 0)
            return &roster.counts[i];
    if (length == MOST_KINDS || roster.bytes + strlen(*kind) > MOST_BYTES)
        return &roster_unlisted;
    roster.bytes += strlen(*kind);
    roster.kinds[length] = *kind;
    *kind = NULL;
    roster.length = length + 1;
    return &roster.counts[length];
}

uint64_t *roster_add(char *kind)
{
    pthread_mutex_lock(&roster.lock);
    uint64_t *counter = kind ? counter_for(&kind) : &roster_unlisted;
    pthread_mutex_unlock(&roster.lock);
    free(kind);
    pvarium_add(counter, 1);
    return counter;
}

void roster_retract(uint64_t *counter)
{
    pvarium_add(counter, UINT64_MAX);
}

void roster_print(struct text *text)
{
    for (int i = 0, length = roster.length; i < length; i++) {
        uint64_t count = pvarium_load(&roster.counts[i]);
        if (count > 0)
            text_append(text, "%" PRIu64 "\t%s\n", count, roster.kinds[i]);
    }
}
