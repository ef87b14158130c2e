/* A call of one of the collectives that have algorithms of pvarium's own, as MPI takes it. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ORDER_H
#define PVARIUM_MODULES_COLLECTIVES_ORDER_H

#include "mpi/pmpi.h"

#include "modules/collectives/names.h"
#include <stddef.h>

/* What a collective does not take is 0. A broadcast's buffer is `recvbuf`. The count and datatype
 * of an exchange are those of a block that it receives. */
struct order {
    enum collective collective;
    bool is_large; /* the _c form */
    const void *sendbuf;
    void *recvbuf;
    MPI_Count count;
    MPI_Datatype datatype;
    MPI_Op op;
    int root;
    MPI_Comm comm;
    MPI_Count sendcount;
    MPI_Datatype sendtype;
};

static inline bool order_has_sendbuf(const struct order *order)
{
    return order->collective != COLLECTIVE_BARRIER && order->collective != COLLECTIVE_BCAST;
}

static inline bool order_is_reduction(const struct order *order)
{
    return order_has_sendbuf(order) && !collective_exchanges(order->collective);
}

/* Whether `count` and `datatype` describe what it gives too. */
static inline bool order_is_symmetric(const struct order *order)
{
    return !collective_exchanges(order->collective) || order->sendbuf == MPI_IN_PLACE ||
           (order->sendcount == order->count && order->sendtype == order->datatype);
}

static inline bool order_has_output(const struct order *order, int rank)
{
    return order->collective != COLLECTIVE_REDUCE || order->root == rank;
}

int order_pass_to_pmpi(const struct order *order);

#endif
