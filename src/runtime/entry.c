/* What the loader gets of this runtime. */
#include "common/compiler.h"
#include "config.h"
#include "modules/regions/regions.h"
#include "modules/transport/observers/ob1_observer.h"
#include "mpi/pmpi.h"
#include "runtime/job.h"
#include "runtime/publishing.h"
#include "runtime/wrappers/routes.h"

#include <string.h>

EXPORTED runtime_entry pvarium_runtime;

const struct runtime *pvarium_runtime(const struct loader *loader)
{
    static const struct runtime runtime = {.serve = routes_serve,
                                           .has_seen_start = job_has_started,
                                           .note_load = job_note_load,
                                           .api = {sizeof runtime.api, publishing_publish,
                                                   publishing_withdraw, region_begin, region_end},
                                           .raise_verbosity = ob1_observer_raise_verbosity,
                                           .note_line = ob1_observer_note_line};
    if (strcmp(loader->version, PACKAGE_VERSION) != 0)
        return NULL;
    pmpi.loader = loader;
    streams_at_start = *loader->streams;
    symbols_count_as_own(loader);
    return &runtime;
}
