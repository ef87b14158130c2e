#include "modules/collectives/order.h"

#if MPI_VERSION >= 4
#define EITHER_WIDTH(function, buffers, ...)                                                       \
    (order->is_large ? pmpi.function##_c(buffers, order->count, __VA_ARGS__)                       \
                     : pmpi.function(buffers, (int)order->count, __VA_ARGS__))
#define EXCHANGE(function)                                                                         \
    (order->is_large ? pmpi.function##_c(BLOCKS(MPI_Count)) : pmpi.function(BLOCKS(int)))
#else
#define EITHER_WIDTH(function, buffers, ...) pmpi.function(buffers, (int)order->count, __VA_ARGS__)
#define EXCHANGE(function) pmpi.function(BLOCKS(int))
#endif
#define BLOCKS(Count)                                                                              \
    order->sendbuf, (Count)order->sendcount, order->sendtype, order->recvbuf, (Count)order->count, \
        order->datatype, order->comm
#define BOTH_BUFFERS order->sendbuf, order->recvbuf

int order_pass_to_pmpi(const struct order *order)
{
    switch (order->collective) {
    case COLLECTIVE_BCAST:
        return EITHER_WIDTH(Bcast, order->recvbuf, order->datatype, order->root, order->comm);
    case COLLECTIVE_REDUCE:
        return EITHER_WIDTH(Reduce, BOTH_BUFFERS, order->datatype, order->op, order->root,
                            order->comm);
    case COLLECTIVE_ALLREDUCE:
        return EITHER_WIDTH(Allreduce, BOTH_BUFFERS, order->datatype, order->op, order->comm);
    case COLLECTIVE_SCAN:
        return EITHER_WIDTH(Scan, BOTH_BUFFERS, order->datatype, order->op, order->comm);
    case COLLECTIVE_ALLGATHER:
        return EXCHANGE(Allgather);
    case COLLECTIVE_ALLTOALL:
        return EXCHANGE(Alltoall);
    default:
        return pmpi.Barrier(order->comm);
    }
}
