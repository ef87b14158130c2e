#include "modules/calls/relay.h"

#include "common/array.h"
#include "common/log.h"
#include "common/symbols.h"
#include "modules/calls/activity.h"
#include "modules/calls/overlap.h"
#include "mpi/guard.h"

/* A handler gets no data of ours, so each distinct one needs a relay of its own. */
#define EIGHT(X, high)                                                                             \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define EACH_RELAY(X)                                                                              \
    EIGHT(X, 00)                                                                                   \
    EIGHT(X, 01) EIGHT(X, 02) EIGHT(X, 03) EIGHT(X, 04) EIGHT(X, 05) EIGHT(X, 06) EIGHT(X, 07)

static void run_handler(int place, void *object, void *code, void *extra, void *last);

#define RELAY(octal)                                                                               \
    static void relay_##octal(void *object, void *code, void *extra, void *last)                   \
    {                                                                                              \
        run_handler(octal, object, code, extra, last);                                             \
    }
EACH_RELAY(RELAY)

#define ADDRESS(octal) relay_##octal,
static error_handler *const relays[] = {EACH_RELAY(ADDRESS)};
static error_handler *_Atomic handlers[ARRAY_LENGTH(relays)];

static void run_handler(int place, void *object, void *code, void *extra, void *last)
{
    enum guard before = guard;
    guard = GUARD_OPEN;
    int depth = overlap_suspend();
    struct interruption interruption = activity_interrupt();
    handlers[place](object, code, extra, last);
    activity_resume(&interruption);
    overlap_resume(depth);
    guard = before == GUARD_OPEN ? GUARD_OPEN : GUARD_FAILED;
}

error_handler *relay_for(error_handler *handler)
{
    if (!handler || symbols_is_own(handler))
        return handler;
    for (int place = 0; place < ARRAY_LENGTH(relays); place++) {
        error_handler *holder = NULL;
        if (atomic_compare_exchange_strong(&handlers[place], &holder, handler) || holder == handler)
            return relays[place];
    }
    LOG_FIRST_TIME("over %d distinct error handlers: calls that fail in others may be counted",
                   ARRAY_LENGTH(relays));
    return handler;
}

bool relay_has_handlers(void)
{
    return handlers[0] != NULL;
}
