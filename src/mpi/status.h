#ifndef PVARIUM_MPI_STATUS_H
#define PVARIUM_MPI_STATUS_H

#include "mpi/pmpi.h"

#include <stdint.h>

/* What has arrived. MPI_Get_count would cost more than all the rest of counting, and these members
 * are a part of each ABI. */
static inline uint64_t status_bytes(const MPI_Status *status)
{
#if defined OPEN_MPI
    return status->_ucount;
#elif defined MPICH_VERSION && !defined MPI_ABI_VERSION
    return (uint64_t)((unsigned)status->count_hi_and_cancelled >> 1) << 32 |
           (unsigned)status->count_lo;
#else
    MPI_Count bytes = 0;
    pmpi.Get_elements_x(status, MPI_BYTE, &bytes);
    return bytes > 0 ? (uint64_t)bytes : 0;
#endif
}

#endif
