#include "mpi/comm_table.h"

#include "include/pvarium.h"
#include "record/record.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KINDS = 256,
    MOST_BYTES = 1 << 20
};

IN_RECORD uint64_t comm_table_unlisted;

static struct {
    pthread_mutex_t lock; /* for adding kinds */
    _Atomic int length;
    size_t bytes;
    struct comm_kind *kinds[MOST_KINDS];
    uint64_t counts[MOST_KINDS];
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool are_alike(const struct comm_kind *a, const struct comm_kind *b)
{
    return a->is_inter == b->is_inter && a->size == b->size && a->outside == b->outside &&
           a->form == b->form && strcmp(a->name, b->name) == 0 &&
           strcmp(a->members, b->members) == 0;
}

/* Sets `*kind` to NULL if it keeps it. */
static uint64_t *counter_for(struct comm_kind **kind)
{
    int length = table.length;
    for (int i = 0; i < length; i++)
        if (are_alike(table.kinds[i], *kind))
            return &table.counts[i];
    size_t bytes = table.bytes + strlen((*kind)->name) + strlen((*kind)->members);
    if (length == MOST_KINDS || bytes > MOST_BYTES)
        return &comm_table_unlisted;
    table.bytes = bytes;
    table.kinds[length] = *kind;
    *kind = NULL;
    table.length = length + 1;
    return &table.counts[length];
}

uint64_t *comm_table_add(struct comm_kind *kind)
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

const struct comm_kind *comm_table_at(int index, uint64_t *count)
{
    if (index >= table.length)
        return NULL;
    *count = pvarium_load(&table.counts[index]);
    return table.kinds[index];
}
