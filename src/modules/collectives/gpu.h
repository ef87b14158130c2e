/* pvarium's algorithms touch the buffers, which may be a GPU's once its runtime is in the process.
 */
#ifndef PVARIUM_MODULES_COLLECTIVES_GPU_H
#define PVARIUM_MODULES_COLLECTIVES_GPU_H

#include "common/elf.h"
#include "modules/collectives/state.h"

void gpu_note_load(const struct elf_object *object);
bool gpu_has_runtime(void);

/* Collective, before each call with buffers that is not from the cache and might run one of
 * pvarium's own. Whether the ranks have agreed to leave it to the MPI library. */
bool gpu_leaves_to_pmpi(struct coll_state *coll);

/* For a call from the cache. If it is false, the call must go the other way. */
static inline bool gpu_lets_pass(struct coll_state *coll)
{
    if (coll->calls == coll->next_vote)
        return false;
    coll->calls++;
    return true;
}

#endif
