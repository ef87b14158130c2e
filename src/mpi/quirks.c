#include "mpi/quirks.h"

#include "common/text.h"

#include <fnmatch.h>
#include <string.h>

static const struct pmpi_quirks mpich = {
    .broadcasts_by_nodes = true,
    .dies_of_some_grids = true,
    .speaks_pmi_1 = true,
    .algorithm_cvars_are_unchecked = true,
    .bypasses_network_by_shared_memory = true,
    .string_cvars_miss_environment = true,
    .integer_cvars_take_words = true,
    .cvar_environment_prefix = "",
    .launchers_cvars = "MPIR_CVAR_CH3_INTERFACE_HOSTNAME",
};

static const struct pmpi_quirks open_mpi = {
    .keeps_own_grid = true,
    .start_replaces_requests = true,
    .reduce_local_needs_init = true,
    .pipelines_scans = true,
    .spreads_long_allreduces = true,
    .idup_holds_up_other_comms = true,
    .create_group_with_any_tag = "ompi_comm_create_group",
    .class_without_constructor = "mca_coll_monitoring_module_t_class",
    .full_exchange_switch = "opal_pmix_collect_all_data",
    .late_exchange_switch = "opal_pmix_base_async_modex",
    .fault_tolerance_switch = "ompi_ftmpi_enabled",
    .no_last_barrier_switch = "ompi_async_mpi_finalize",
    .early_peers_limit = "ompi_add_procs_cutoff",
    .frees_crash_after_finalize = true,
    .cvar_environment_prefix = "OMPI_MCA_",
    .launchers_cvars = "@(orte_*|ess|ess_*|plm|pmix|routed)",
    .dangling_cvar = "mpi_ft_verbose",
    .fragile_transport = {"mtl_psm2_", "ompi_mtl_base_selected_component",
                          "mca_mtl_psm2_component"},
    .part_prefixes = {"mca_", "libmca_", "libopen-pal."},
    .loads_plugins = "mca_base_framework_open",
    .symbols_to_keep_loaded = {"opal_common_ucx", "opal_common_ofi"},
    .slow_libraries = {"libpsm_infinipath.so.1", "libpsm2.so.2"},
};

bool pmpi_is_open_mpi(const char *mpi_name)
{
    return text_begins_with(mpi_name, "Open MPI ");
}

struct pmpi_quirks pmpi_quirks_of(const char *mpi_name)
{
    if (pmpi_is_open_mpi(mpi_name)) {
        struct pmpi_quirks quirks = open_mpi;
        quirks.open_mpit_aborts_other_jobs = strverscmp(mpi_name, "Open MPI 5") >= 0;
        quirks.open_mpit_must_start_before_finalize = strverscmp(mpi_name, "Open MPI 5") < 0;
        quirks.logs_choice_of_btl =
            text_begins_with(mpi_name, "Open MPI 4.") || text_begins_with(mpi_name, "Open MPI 5.");
        return quirks;
    }
    struct pmpi_quirks quirks = mpich;
    bool is_derived = !text_begins_with(mpi_name, "MPICH "); /* so its age is unknown */
    /* The barrier was removed after the 4.1 series had branched. */
    quirks.finalize_hangs_over_ucx_tcp = !is_derived && strverscmp(mpi_name, "MPICH 4.2") < 0;
    quirks.mpit_must_start_before_finalize = !text_begins_with(mpi_name, "MPICH 4.3");
    quirks.init_opens_mpit = !is_derived && strverscmp(mpi_name, "MPICH 5") >= 0;
    quirks.reduce_needs_root_0 = is_derived || strverscmp(mpi_name, "MPICH 4.3") < 0;
    return quirks;
}

bool pmpi_quirks_is_launchers(const struct pmpi_quirks *quirks, const char *cvar_name)
{
    return fnmatch(quirks->launchers_cvars, cvar_name, FNM_EXTMATCH) == 0;
}

/* MPICH's build numbers the algorithms from the "name - meaning" lines of the description. */
int pmpi_quirks_count_algorithms(const struct pmpi_quirks *quirks, const char *name,
                                 const char *description)
{
    if (!quirks->algorithm_cvars_are_unchecked || !strstr(name, "_ALGORITHM"))
        return 0;
    int algorithms = 0;
    for (const char *rest = description; (rest = strstr(rest, "- ")); rest++)
        algorithms++;
    return algorithms;
}
