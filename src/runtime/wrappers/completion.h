/* The work of waits, tests and probes that poll, within the counted call. Each takes the arguments
 * of its namesake in MPI. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H
#define PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H

#include "mpi/pmpi.h"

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

#endif
