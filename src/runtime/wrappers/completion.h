/* The work of waits, tests and probes that poll, within the counted call. Each takes the arguments
 * of its namesake in MPI. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H
#define PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H

#include "modules/usage.h"
#include "mpi/pmpi.h"
#include "mpi/status.h"
#include "runtime/wrappers/requests.h"
#include "runtime/wrappers/targets.h"

#include <stdint.h>

/* What the requests of this thread's latest wait have moved. */
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL uint64_t completed_bytes;

__typeof__(PMPI_Wait) completion_wait;
__typeof__(PMPI_Waitall) completion_waitall;
__typeof__(PMPI_Waitany) completion_waitany;
__typeof__(PMPI_Waitsome) completion_waitsome;
__typeof__(PMPI_Test) completion_test;
__typeof__(PMPI_Testall) completion_testall;
__typeof__(PMPI_Testany) completion_testany;
__typeof__(PMPI_Testsome) completion_testsome;
__typeof__(PMPI_Request_get_status) completion_get_status;
__typeof__(PMPI_Iprobe) completion_iprobe;
__typeof__(PMPI_Improbe) completion_improbe;

/* The same as completion_wait, for a quick wrapper. No other thread can get the handle, so its
 * entry stays as it is. */
ALWAYS_INLINE int completion_wait_serially(MPI_Request *handle, MPI_Status *status,
                                           bool is_profiled)
{
    struct request *request = handle ? request_if_recent(*handle) : NULL;
    if (UNLIKELY(!request || request->stamp % 2 == 0 || request->may_be_cancelled ||
                 request->posting.switches != traffic_switches() ||
                 request->posting.peer == MPI_ANY_SOURCE))
        return completion_wait(handle, status);
    const struct posting *posting = &request->posting;
    if (is_profiled)
        request_show(SERIAL_ACTIVITY, posting);
    request->stamp++;
    MPI_Status own;
    status = status == MPI_STATUS_IGNORE ? &own : status;
    int outcome = ((__typeof__(PMPI_Wait) *)route_pmpi[SYMBOL_Wait])(handle, status);
    if (UNLIKELY(!guard_has_succeeded(outcome)))
        return outcome;
    uint64_t bytes = posting->kind == REQUEST_RECEIVE ? status_bytes(status) : posting->bytes;
    if (is_profiled)
        completed_bytes = bytes;
    if (posting->kind != REQUEST_RECEIVE || !posting->counters)
        return outcome;
    count_add(false, &posting->counters->bytes, bytes);
    if (!is_profiled || !posting->site)
        return outcome;
    uint64_t key = (uint64_t)posting->site * SIZE_UNKNOWN + size_class_of(bytes);
    if (UNLIKELY(key != request->usage_key)) {
        request->usage_key = key;
        request->usage = usage_of_size(heap_at(posting->site), size_class_of(bytes));
    }
    count_add(false, &request->usage->sized_calls, 1);
    count_add(false, &request->usage->bytes, bytes);
    return outcome;
}

#endif
