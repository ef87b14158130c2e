/* Tells whether the process that wrote a snapshot still exists, where that can be seen. */
#ifndef PVARIUM_SPOOL_PROCESS_H
#define PVARIUM_SPOOL_PROCESS_H

#include <jansson.h>

enum process_state {
    PROCESS_OUT_OF_SIGHT, /* on another host, or in another namespace */
    PROCESS_ALIVE,
    PROCESS_GONE
};

/* Of this process. A new reference. */
json_t *process_identity(void);

/* `own` is the identity of the process that asks. */
enum process_state process_state_of(const json_t *identity, const json_t *own);

#endif
