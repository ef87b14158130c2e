/* Newer MPICHs return MPI_SUCCESS from a failed call once the application's error handler has run.
 * A relay stands in for that handler and tells the guard, so that the call's arguments are neither
 * counted nor trusted. */
#ifndef PVARIUM_TRAFFIC_RELAY_H
#define PVARIUM_TRAFFIC_RELAY_H

/* Every kind of handler gets at most three arguments, each of them a word or less. */
typedef void error_handler(void *object, void *code, void *extra);

/* The relay to give the host in its place. NULL and relays come back as they are. */
error_handler *relay_for(error_handler *handler);

#endif
