/* Makes the dump of a job from its rank records, where the ranks could not merge it themselves. */
#ifndef PVARIUM_TOOLS_RESCUE_H
#define PVARIUM_TOOLS_RESCUE_H

#include "views/delivery.h"

#include <limits.h>
#include <stdbool.h>

struct rescue {
    const char *root, *id; /* of the job's live files */
    bool may_have_other_hosts;
    struct delivery delivery;

    char shared_root[PATH_MAX]; /* beside the dump, or empty if it is not in use */
    int ranks_shared;           /* that had ended by then */
};

/* Notes in a rank's record that it has just gone without a word. */
void rescue_note_death(const struct rescue *rescue, int rank);

/* It may be called again with more to tell. `is_last` if all ranks of this host have ended. */
void rescue_write(struct rescue *rescue, bool is_last);

/* Lets the ranks and the launcher go, and cleans up after the other hosts have had their time. */
void rescue_finish(struct rescue *rescue);

#endif
