/* How the recorder reads one variable of MPI_T's catalog. Nothing here uses the heap for one of the
 * registry's, but for `items_keep` and the opening of a watch. */
#ifndef PVARIUM_RUNTIME_RECORDER_ITEMS_H
#define PVARIUM_RUNTIME_RECORDER_ITEMS_H

#include "common/cvar_names.h"
#include "mpit/api/item.h"
#include "mpit/values/translation.h"

#include <stdbool.h>

/* Once, in MPI_Init. Then all take the MPI_T lock, unless it says otherwise. */
bool items_open(int ranks, int rank_limit);
void items_close(void);

struct mpit_info item_info(const struct item *item);

/* Whether its value builds up over time. The others tell a present state. */
bool item_builds_up(const struct item *pvar);

/* How many elements a pvar may have. With one for each rank, each rank would pay for the job's
 * size. */
int item_most_elements(const struct item *pvar);
#define ITEM_TOO_LONG "it has an element for each rank, of more than " RANK_LIMIT_CVAR

/* A started handle on a pvar, which is bound to MPI_COMM_WORLD if need be. */
struct watch {
    MPI_T_pvar_handle handle;
    int count;
};

/* Each returns false with the reason in `reading`. The second puts its values into `raw`. */
bool watch_open(struct watch *watch, const struct item *pvar, struct buffer *reading);
bool watch_read(const struct watch *watch, struct buffer *raw, struct buffer *reading);
void watch_close(struct watch *watch);

/* With or without the lock. Returns whether `raw` has its value, with that count. */
bool item_read_cvar(const struct item *cvar, struct buffer *raw, int *count,
                    struct buffer *reading);

/* Replaces a copy on the heap. It is empty when out of memory. */
void items_keep(struct bytes *kept, const struct buffer *reading);
void items_put_kept(struct buffer *readings, struct bytes kept);

#endif
