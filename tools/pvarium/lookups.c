#include "pvarium/lookups.h"

#include "pvarium/debug_info.h"

#include <hwloc.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>

static json_t *list_cores(void)
{
    json_t *cores = json_array();
    hwloc_topology_t topology;
    /* Plug-ins look for devices, which takes long. */
    setenv("HWLOC_PLUGINS_PATH", "", 0);
    if (hwloc_topology_init(&topology) != 0)
        return cores;
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    hwloc_topology_set_all_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_CORE, HWLOC_TYPE_FILTER_KEEP_ALL);
    bool is_loaded = hwloc_topology_load(topology) == 0;
    for (hwloc_obj_t core = NULL;
         is_loaded && (core = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_CORE, core));) {
        char *cpus = NULL;
        if (hwloc_bitmap_list_asprintf(&cpus, core->cpuset) > 0)
            json_array_append_new(cores, json_string(cpus));
        free(cpus);
    }
    hwloc_topology_destroy(topology);
    return cores;
}

const struct lookups local_lookups = {debug_info_find_source, list_cores};
