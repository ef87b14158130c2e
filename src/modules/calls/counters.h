/* The calls, bytes and time of each MPI function that is counted. */
#ifndef PVARIUM_MODULES_CALLS_COUNTERS_H
#define PVARIUM_MODULES_CALLS_COUNTERS_H

#include "common/compiler.h"
#include "common/text.h"
#include "mpi/pmpi.h"
#include "mpit/registry/stopwatch.h"

enum family {
    FAMILY_P2P,
    FAMILY_COMPLETION,
    FAMILY_COLLECTIVES,
    FAMILY_RMA,
    FAMILY_IO,
    FAMILY_SETUP,
    FAMILIES
};

/* What a function's _bytes means. */
enum bytes_meaning {
    NO_BYTES,
    NO_BYTES_MAKES_OBJECT, /* and it is followed even while counting is off */
    NO_BYTES_ON_COMM,      /* and only its communicator has to be noted */
    NO_BYTES_PROBED,       /* the same, but it is no collective */
    NO_BYTES_POLLED,       /* the same, and it cannot block */
    NO_BYTES_TESTED,       /* it tests requests */
    NO_BYTES_AWAITED,      /* it waits for requests, and has their size */
    BYTES_POSTED,          /* they are counted when its request completes */
    BYTES_SENT,
    BYTES_RECEIVED,
    BYTES_STARTED,
    BYTES_SHARED,
    /* The same, where on an intracommunicator that is one block, an equal one for each rank, or a
     * listed one for each. */
    BYTES_SHARED_BLOCK,
    BYTES_SHARED_BLOCKS,
    BYTES_SHARED_LIST,
    BYTES_ACCESSED,
    BYTES_WRITTEN,
    BYTES_READ,
    BYTES_MEANINGS
};

/* Whether they are known by the end of the call. */
#define HAS_BYTES(meaning) ((meaning) >= BYTES_SENT)

/* Whether a count and a datatype tell the bytes before the call. */
#define IS_SIZED_BEFOREHAND(meaning)                                                               \
    ((meaning) == BYTES_SENT || (meaning) == BYTES_SHARED_BLOCK || (meaning) == BYTES_SHARED_BLOCKS)

enum counted_function {
#define COUNTED(symbol, name, ...) FUNCTION_##name,
#include "modules/calls/functions.def"
#undef COUNTED
    COUNTED_FUNCTIONS
};

struct function_counters {
    uint64_t calls, bytes;
    struct stopwatch time;
};

struct call_counters {
    struct function_counters of[COUNTED_FUNCTIONS], discarded;
    struct stopwatch total_time;
};

/* Written through struct call alone. */
extern HIDDEN struct call_counters call_counters;

/* The length of a timer, which is asked before each handle on it is made. */
int counters_prepare_timer(const struct pvarium_query *query);
#define CALL_TIMER_PVAR(name, stopwatch, description)                                              \
    STOPWATCH_PVAR(0, name, stopwatch, counters_prepare_timer, description)

/* Publishes their pvars, after the category pvarium_traffic. Call it once. */
enum pvarium_status counters_publish(struct text *error);

/* As MPI spells it. */
const char *counters_name_of(enum counted_function function);

/* Whether a call was counted whose messages no peer counter shows. */
bool counters_have_collective_calls(void);

/* Persistent ones count too. */
bool counters_have_nonblocking_collectives(void);

#endif
