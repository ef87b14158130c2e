/* The registry's copy of a row. It outlives its library, so that its index keeps its meaning. */
#ifndef PVARIUM_MPIT_REGISTRY_ENTRY_H
#define PVARIUM_MPIT_REGISTRY_ENTRY_H

#include "mpit/registry/choices.h"
#include "mpit/registry/refcount.h"
#include "mpit/registry/row.h"

#include <pthread.h>

enum entry_kind {
    ENTRY_PVAR,
    ENTRY_CVAR,
    ENTRY_CATEGORY,
    ENTRY_EVENT,
    ENTRY_ENUM,
    ENTRY_KINDS
};

struct registry_entry {
    enum entry_kind kind;
    int index;
    char *provider;
    bool is_callback;
    /* Its texts and fields are copies. Its storage, callbacks and context are the library's, and
     * may be touched only with a reference in `refcount`. */
    struct pvarium_row row;
    struct refcount refcount;
    const struct pvarium_table *table;     /* NULL while withdrawn */
    const struct registry_entry *category; /* the one that holds it, or NULL */
    const struct choices *choices; /* a variable's enum, or the names of an event's fields */

    struct choices items;               /* of an enum */
    struct mark *_Atomic *marks;        /* of a watermark or a timer: a list for each element */
    struct listener *_Atomic listeners; /* of an event */
    pthread_mutex_t changing;           /* of a cvar; recursive, for its callback */
};

enum entry_kind entry_kind_of(const struct pvarium_row *row);

/* Each returns a withdrawn entry, or NULL when out of memory. The row must be legal. The second is
 * for the enum of a row that has one. */
struct registry_entry *entry_create(const struct pvarium_row *row, const char *provider);
struct registry_entry *entry_create_enum(const struct pvarium_row *row);
void entry_destroy(struct registry_entry *entry);

bool entry_needs_enum(const struct pvarium_row *row);

/* Whether MPI_T says the same about both. */
bool entry_equal(const struct registry_entry *a, const struct registry_entry *b);

/* Where the storage counts who watches this element, or NULL if it is a plain number. */
struct pvarium_watch_ *entry_watch(const struct registry_entry *entry, size_t element);

static inline void watch_count(struct pvarium_watch_ *watch, bool is_watching)
{
    __atomic_fetch_add(&watch->watchers, is_watching ? 1U : ~0U, __ATOMIC_SEQ_CST);
}

#endif
