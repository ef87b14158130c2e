#include "mpi/comm_table.h"

#include "include/pvarium.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_KINDS = 256,
    MOST_BYTES = 1 << 20
};

uint64_t comm_table_unlisted;

static struct {
    pthread_mutex_t lock; /* for adding kinds */
    _Atomic int length;
    size_t bytes;
    char *kinds[MOST_KINDS];
    uint64_t counts[MOST_KINDS];
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Sets `*kind` to NULL if it keeps it. */
static uint64_t *counter_for(char **kind)
{
    int length = table.length;
    for (int i = 0; i < length; i++)
        if (strcmp(table.kinds[i], *kind) == 0)
            return &table.counts[i];
    if (length == MOST_KINDS || table.bytes + strlen(*kind) > MOST_BYTES)
        return &comm_table_unlisted;
    table.bytes += strlen(*kind);
    table.kinds[length] = *kind;
    *kind = NULL;
    table.length = length + 1;
    return &table.counts[length];
}

uint64_t *comm_table_add(char *kind)
{
    pthread_mutex_lock(&table.lock);
    uint64_t *counter = kind ? counter_for(&kind) : &comm_table_unlisted;
    pthread_mutex_unlock(&table.lock);
    free(kind);
    pvarium_add(counter, 1);
    return counter;
}

void comm_table_retract(uint64_t *counter)
{
    pvarium_add(counter, UINT64_MAX);
}

void comm_table_print(struct text *text)
{
    for (int i = 0, length = table.length; i < length; i++) {
        uint64_t count = pvarium_load(&table.counts[i]);
        if (count > 0)
            text_append(text, "%" PRIu64 "\t%s\n", count, table.kinds[i]);
    }
}
