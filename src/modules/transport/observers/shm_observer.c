/* MPICH's own shared memory has no call to watch, so it is known by elimination. */
#include "modules/transport/observer.h"

static void explain_bypass(const struct directory *directory)
{
    if (!pmpi.quirks.bypasses_network_by_shared_memory)
        return;
    const struct method *shm = channels_intern(
        (struct method){.name = "shm", .kind = "shared-memory", .evidence = "inferred"});
    int count;
    const int *ranks = directory_ranks_of(directory, directory->own_host, &count);
    for (int i = 0; i < count; i++)
        channel_select(*directory_addresses_of(directory, ranks[i]), shm);
}

const struct observer shm_observer = {.explain_bypass = explain_bypass};
