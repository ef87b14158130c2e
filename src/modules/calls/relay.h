/* A relay stands in for an error handler of the application's. It opens the guard, since the
 * handler may leave by longjmp or an exception. Afterwards it tells the guard of the failure, since
 * newer MPICHs then return MPI_SUCCESS, and the call's arguments must be neither counted nor
 * trusted. */
#ifndef PVARIUM_MODULES_CALLS_RELAY_H
#define PVARIUM_MODULES_CALLS_RELAY_H

#include <stdbool.h>

/* Every kind of handler gets at most four arguments, each of them a word or less. */
typedef void error_handler(void *object, void *code, void *extra, void *last);

/* The relay to give the MPI library in its place. NULL and relays come back as they are. */
error_handler *relay_for(error_handler *handler);

/* Whether the application has made any handler. */
bool relay_has_handlers(void);

#endif
