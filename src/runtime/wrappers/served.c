#include "runtime/wrappers/served.h"

#include "modules/collectives/hooks.h"
#include "modules/dims/hooks.h"
#include "mpit/api/mpit.h"
#include "mpit/api/state.h"
#include "runtime/job.h"
#include "runtime/wrappers/completion.h"
#include "runtime/wrappers/lifetime.h"
#include "runtime/wrappers/requests.h"

enum guards {
    UNGUARDED = 0,
    MPIT_OPEN = 1 << 0,  /* refused unless the caller has initialised MPI_T */
    MPIT_LOCKED = 1 << 1 /* runs under the MPI_T lock */
};

static inline bool enter(unsigned guards)
{
    if (guards & MPIT_LOCKED)
        mpit_lock();
    return !(guards & MPIT_OPEN) || mpit_is_open();
}

static inline int leave(unsigned guards, int status)
{
    if (guards & MPIT_LOCKED)
        mpit_unlock();
    return status != MPI_SUCCESS && (guards & MPIT_OPEN) ? mpit_standard_code(status) : status;
}

/* The declaration has mpi.h check the signature. */
#define WRAP(name, work, guards, parameters, arguments)                                            \
    static __typeof__(PMPI_##name) serve_##name;                                                   \
    static int serve_##name parameters                                                             \
    {                                                                                              \
        return leave(guards, enter(guards) ? work arguments : MPI_T_ERR_NOT_INITIALIZED);          \
    }
#include "runtime/wrappers/functions.def"
#undef WRAP

any_function *const served_functions[SYMBOL_COUNT] = {
#define WRAP(name, ...) [SYMBOL_##name] = (any_function *)serve_##name,
#include "runtime/wrappers/functions.def"
    /* These are counted first, and so stand in that table. */
    [SYMBOL_Comm_disconnect] = (any_function *)lifetime_comm_disconnect,
    [SYMBOL_Start] = (any_function *)lifetime_start,
    [SYMBOL_Startall] = (any_function *)lifetime_startall,
    [SYMBOL_Win_free] = (any_function *)lifetime_win_free,
    [SYMBOL_Wait] = (any_function *)completion_wait,
    [SYMBOL_Waitall] = (any_function *)completion_waitall,
    [SYMBOL_Waitany] = (any_function *)completion_waitany,
    [SYMBOL_Waitsome] = (any_function *)completion_waitsome,
    [SYMBOL_Test] = (any_function *)completion_test,
    [SYMBOL_Testall] = (any_function *)completion_testall,
    [SYMBOL_Testany] = (any_function *)completion_testany,
    [SYMBOL_Testsome] = (any_function *)completion_testsome,
    [SYMBOL_Request_get_status] = (any_function *)completion_get_status,
    [SYMBOL_Iprobe] = (any_function *)completion_iprobe,
    [SYMBOL_Improbe] = (any_function *)completion_improbe,
    [SYMBOL_Barrier] = (any_function *)collective_barrier,
    [SYMBOL_Bcast] = (any_function *)collective_bcast,
    [SYMBOL_Reduce] = (any_function *)collective_reduce,
    [SYMBOL_Allreduce] = (any_function *)collective_allreduce,
    [SYMBOL_Scan] = (any_function *)collective_scan,
    [SYMBOL_Allgather] = (any_function *)collective_allgather,
    [SYMBOL_Alltoall] = (any_function *)collective_alltoall,
#if MPI_VERSION >= 4
    [SYMBOL_Allgather_c] = (any_function *)collective_allgather_c,
    [SYMBOL_Alltoall_c] = (any_function *)collective_alltoall_c,
    [SYMBOL_Bcast_c] = (any_function *)collective_bcast_c,
    [SYMBOL_Reduce_c] = (any_function *)collective_reduce_c,
    [SYMBOL_Allreduce_c] = (any_function *)collective_allreduce_c,
    [SYMBOL_Scan_c] = (any_function *)collective_scan_c,
#endif
};
