/* Guards something that can go away while others use it. Entering and leaving take no lock. */
#ifndef PVARIUM_MPIT_REGISTRY_REFCOUNT_H
#define PVARIUM_MPIT_REGISTRY_REFCOUNT_H

#include "common/compiler.h"

#include <stdatomic.h>
#include <stdint.h>

/* Zeroed is closed. Each opening and closing begins a new generation, so the odd ones are open. */
struct refcount {
    _Atomic unsigned generation;
    _Atomic unsigned users;
    _Atomic bool is_seat_taken; /* by one more user */
    _Atomic unsigned closers;   /* the users that are themselves waiting in refcount_close */
};

enum {
    REFCOUNT_DEEPEST = 8
};

/* The references that a thread holds, the innermost last. Only the functions below change it. */
struct references_held {
    unsigned count;
    struct refcount *refcounts[REFCOUNT_DEEPEST];
};
extern SIGNAL_SAFE_THREAD_LOCAL volatile struct references_held references_held;

static inline void refcount_note_entry(struct refcount *refcount)
{
    references_held.refcounts[references_held.count++ % REFCOUNT_DEEPEST] = refcount;
}

static inline bool refcount_is_open(const struct refcount *refcount)
{
    return refcount->generation % 2 == 1;
}

static inline void refcount_leave(struct refcount *refcount)
{
    atomic_fetch_sub_explicit(&refcount->users, 1, memory_order_release);
    references_held.count--;
}

/* Succeeds only while it is open in that generation. The caller then owes a refcount_leave. */
static inline bool refcount_enter(struct refcount *refcount, unsigned generation)
{
    if (refcount->generation != generation || generation % 2 == 0)
        return false;
    refcount_note_entry(refcount);
    refcount->users++;
    if (refcount->generation == generation)
        return true;
    refcount_leave(refcount);
    return false;
}

static inline void refcount_leave_seat(struct refcount *refcount)
{
    atomic_store_explicit(&refcount->is_seat_taken, false, memory_order_release);
    references_held.count--;
}

/* Like refcount_enter, but also fails while another has the seat. Leaving it is a plain store,
 * which saves one of the two locked instructions that are most of the cost of reading a number. */
static inline bool refcount_take_seat(struct refcount *refcount, unsigned generation)
{
    if (refcount->generation != generation || generation % 2 == 0)
        return false;
    refcount_note_entry(refcount);
    if (atomic_exchange(&refcount->is_seat_taken, true)) {
        references_held.count--;
        return false;
    }
    if (refcount->generation == generation)
        return true;
    refcount_leave_seat(refcount);
    return false;
}

void refcount_open(struct refcount *refcount);

/* Waits until all users have left, except those that may never: the other threads of a forked
 * child's parent, and any that are closing one themselves, as when a callback calls exit. */
void refcount_close(struct refcount *refcount);

#endif
