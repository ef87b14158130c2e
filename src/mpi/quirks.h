/* Where MPI libraries differ from the standard or from each other. */
#ifndef PVARIUM_MPI_QUIRKS_H
#define PVARIUM_MPI_QUIRKS_H

#include <stdbool.h>

struct pmpi_quirks {
    /* Its grids are legal but often not ours, so replacing them would change a job. */
    bool keeps_own_grid;
    /* MPI_Dims_create crashes or hangs on some impossible grids. */
    bool dies_of_some_grids;
    /* A rank in the launcher's barrier makes no progress, which another rank's flush needs. */
    bool finalize_hangs_over_ucx_tcp;
    /* A first MPI_T_init_thread after MPI_Finalize finds freed tables, or cancels the sign-off
     * from the launcher, which then kills the ranks that are still running. */
    bool mpit_must_start_before_finalize;
    /* The same, but the start is too slow for a job whose program has not opened MPI_T. */
    bool open_mpit_must_start_before_finalize;
    /* MPI_T works between MPI_Init and MPI_Finalize without MPI_T_init_thread. */
    bool init_opens_mpit;
    /* While MPI_T is open, MPI_Finalize closes no sockets in good order, and a spawned or connected
     * job aborts when it finds them dead. */
    bool open_mpit_aborts_other_jobs;
    /* MPI_Start gives a buffered send a new handle if its last message is still under way. */
    bool start_replaces_requests;
    /* A long MPI_Reduce to another root than 0 crashes in place, and is wrong on uneven nodes. */
    bool reduce_needs_root_0;
    /* MPI_Reduce_local crashes unless MPI_COMM_SELF exists, which sessions alone do not bring. */
    bool reduce_local_needs_init;
    /* Its scan is a pipeline, in which no rank waits for a later one. Between nodes that wins. */
    bool pipelines_scans;
    /* Its long allreduce keeps all ranks sending, which between nodes beats the leaders alone. */
    bool spreads_long_allreduces;
    /* Its short broadcast goes by nodes as ours does, and its root runs further ahead. */
    bool broadcasts_by_nodes;
    /* Making a communicator may wait for an MPI_Comm_idup that other ranks have yet to begin. */
    bool idup_holds_up_other_comms;
    /* MPI_Comm_create_group sends plain messages, which MPI_ANY_TAG matches. This function behind
     * it has the same parameters, and takes a negative tag, which nothing of the program's matches.
     */
    const char *create_group_with_any_tag;
    /* Objects of this class begin with whatever the heap held. On the communicators that coll/han
     * makes, their end follows pointers that were never set. */
    const char *class_without_constructor;
    /* It learns a peer's address on first use, unless the job has fewer ranks than this uint32_t
     * says. libfabric's sockets provider never matches a message that comes before that. */
    const char *early_peers_limit;
    /* It talks to its launcher in PMI-1's wire protocol. */
    bool speaks_pmi_1;
    /* The bools that say whether MPI_Init brings all ranks' PMIx keys, and whether it does so in
     * the background. */
    const char *full_exchange_switch, *late_exchange_switch;
    /* The bool that says whether jobs outlive the failure of a rank. */
    const char *fault_tolerance_switch;
    /* The bool that leaves out the launcher's barrier in MPI_Finalize, which may wait for a failed
     * rank. */
    const char *no_last_barrier_switch;
    /* MPI_Finalize frees the destructors of pvar sessions and handles. */
    bool frees_crash_after_finalize;
    /* A string cvar reads back its default even if the environment set it. */
    bool string_cvars_miss_environment;
    /* Integer cvars without an enum take words in the environment, and only the MPI library knows
     * which.
     */
    bool integer_cvars_take_words;
    /* Stands before a cvar's name in the environment. */
    const char *cvar_environment_prefix;
    /* An algorithm cvar takes any number, and one that names no algorithm aborts a collective. */
    bool algorithm_cvars_are_unchecked;
    /* A pattern for the cvars in which the launcher tells a process who and where it is. */
    const char *launchers_cvars;
    /* It is stored in a stack frame that has ended. */
    const char *dangling_cvar;
    /* pvars whose names begin so crash on allocation unless their transport is in use, which it is
     * if the variable `selection` points to the variable `component`. */
    struct {
        const char *pvar_prefix, *selection, *component;
    } fragile_transport;
    /* The names of the files of its plug-ins and its support libraries begin so. */
    const char *part_prefixes[3];
    /* Its library loads plug-ins through this function of a framework and flags, and uses them
     * later. */
    const char *loads_plugins;
    /* If a message to a local rank makes no call of its network layer, it went by shared memory. */
    bool bypasses_network_by_shared_memory;
    /* ob1's choice for each peer shows in a line of its log, which is no stable interface. */
    bool logs_choice_of_btl;
    /* MPI_Init unloads the libraries that define these, but leaves their cvars registered. */
    const char *symbols_to_keep_loaded[2];
    /* MPI_Init loads and unloads these, and MPI_T loads them again, which takes them 0.2 s. */
    const char *slow_libraries[2];
};

/* `mpi_name` is from mpi_name_shorten. */
struct pmpi_quirks pmpi_quirks_of(const char *mpi_name);

bool pmpi_is_open_mpi(const char *mpi_name);

bool pmpi_quirks_is_launchers(const struct pmpi_quirks *quirks, const char *cvar_name);

/* How many numbers an unchecked algorithm cvar of the MPI library's takes, or 0 for any other cvar.
 */
int pmpi_quirks_count_algorithms(const struct pmpi_quirks *quirks, const char *name,
                                 const char *description);

#endif
