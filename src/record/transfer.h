/* Waiting is what a call takes beyond its transfer. The transfer is what the shortest call of its
 * kind and size has taken, after Mao, Boehme, Hermanns, Geimer, Lorenz and Wolf (EuroMPI 2014). */
#ifndef PVARIUM_RECORD_TRANSFER_H
#define PVARIUM_RECORD_TRANSFER_H

#include "record/items.h"

enum call_kind {
    CALL_NEVER_WAITS, /* it posts a request, or it is independent I/O */
    CALL_POLLS,
    CALL_WITH_PEER, /* or it waits for requests */
    CALL_COLLECTIVE,
    CALL_OF_WINDOW
};

/* By the function's name, as MPI spells it. */
enum call_kind call_kind_of(const char *function);

/* The longest that a message is taken to need. A call whose peer is always late has no short one.
 */
static inline uint64_t transfer_ceiling(uint64_t bytes, bool is_over_tcp)
{
    return is_over_tcp ? 200000 + 10 * bytes : 20000 + bytes;
}

/* The time of one of those calls without waiting, if `shortest` has the shortest of their like. */
uint64_t transfer_of_call(struct usage usage, struct usage shortest);

/* Their calls less `transfer` for each. */
uint64_t transfer_leaves(struct usage usage, unsigned size_class, uint64_t transfer);

/* The waiting in one step of a walk over sites, by this rank's calls alone. */
uint64_t transfer_own_waiting(const struct usage_walk *walk);

#endif
