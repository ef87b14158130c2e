/* The work of waits, tests and probes that poll, within the counted call. Each takes the arguments
 * of its namesake in MPI. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H
#define PVARIUM_RUNTIME_WRAPPERS_COMPLETION_H

#include "modules/calls/call.h"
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

enum {
    FEW_REQUESTS = 32
};

/* A test or a probe that has gone to the MPI library by itself, as it will probably find nothing.
 */
struct untimed_test {
    enum test_finds finds;
    int count;
    const MPI_Request *handles;
    const int *found, *indices;
    MPI_Status *statuses;
    MPI_Request before[FEW_REQUESTS];
    MPI_Status own_statuses[FEW_REQUESTS];
};

ALWAYS_INLINE bool untimed_test_fits(const struct call *call)
{
    return !UNLIKELY((unsigned)call->test.count - 1 >= FEW_REQUESTS) &&
           !UNLIKELY(!call->test.handles);
}

/* Keeps what the MPI library will overwrite, and has it fill in the statuses. */
ALWAYS_INLINE void untimed_test_prepare(const struct call *call, struct untimed_test *test)
{
    const struct test *given = &call->test;
    test->found = given->found;
    if (given->finds == FINDS_NO_REQUEST)
        return;
    test->before[0] = given->handles[0];
    for (int i = 1; UNLIKELY(i < given->count); i++) {
        MPI_Request handle = given->handles[i];
        OPAQUE(handle); /* or the loop becomes a call */
        test->before[i] = handle;
    }
    if (*given->statuses == given->ignored)
        *given->statuses = test->own_statuses;
    test->statuses = *given->statuses;
    test->handles = given->handles;
    if (!__builtin_constant_p(given->count))
        test->count = given->count;
    if (given->finds != FINDS_ALL)
        test->indices = given->indices;
}

/* Adds the constants, which were left until they are needed. */
ALWAYS_INLINE const struct untimed_test *untimed_test_complete(const struct call *call,
                                                               struct untimed_test *test)
{
    const struct test *given = &call->test;
    test->finds = given->finds;
    if (__builtin_constant_p(given->count))
        test->count = given->count;
    if (given->finds == FINDS_NO_REQUEST)
        test->handles = NULL, test->statuses = NULL;
    if (given->finds == FINDS_NO_REQUEST || given->finds == FINDS_ALL)
        test->indices = NULL;
    return test;
}

/* For one that has found something after all, or has failed. */
void completion_end_untimed(const struct untimed_test *test, int outcome);

/* A serial wait need not copy its request, since no other thread can get the handle. These are the
 * states in which that is all there is to it. */
enum {
    REQUEST_RECEIVING = REQUEST_IS_ACTIVE | REQUEST_RECEIVE | REQUEST_IS_PLAIN,
    REQUEST_SENDING = REQUEST_IS_ACTIVE | REQUEST_SEND
};

#endif
