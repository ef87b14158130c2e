/* Reading and writing control variables. */
#ifndef PVARIUM_MPIT_API_CVAR_HANDLES_H
#define PVARIUM_MPIT_API_CVAR_HANDLES_H

#include "common/buffer.h"
#include "mpit/api/item.h"

/* For the recorder, without a handle. They return MPI_T's codes, and use no heap for a cvar of the
 * registry's. One that is bound to a communicator is taken on MPI_COMM_WORLD. The second has at
 * most `most` elements, and is called without the lock. */
int mpit_read_cvar_once(const struct item *item, struct buffer *value, int *count);
int mpit_write_cvar_once(const struct item *item, const void *value, int most);

/* Frees all that the application still holds. */
void mpit_free_cvar_handles(void);

#endif
