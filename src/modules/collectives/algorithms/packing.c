#include "modules/collectives/algorithms/packing.h"

static int convert(enum packing way, void *buffer, int count, MPI_Datatype datatype, void *packed,
                   int bytes, MPI_Comm comm)
{
    return way == PACK ? pmpi.Pack(buffer, count, datatype, packed, bytes, &(int){0}, comm)
                       : pmpi.Unpack(packed, bytes, &(int){0}, buffer, count, datatype, comm);
}

int packing_convert(enum packing way, const struct task *task, void *packed, MPI_Comm comm)
{
    int bytes = (int)task_bytes(task), count = (int)task->count;
    if (task->output != MPI_BOTTOM)
        return convert(way, task->output, count, task->element->datatype, packed, bytes, comm);

    /* MPICH 4.0 refuses MPI_BOTTOM here, so the elements are addressed from another place. */
    MPI_Datatype shifted;
    MPI_Aint shift = -(MPI_Aint)packed;
    int status =
        pmpi.Type_create_hindexed_block(1, count, &shift, task->element->datatype, &shifted);
    if (status != MPI_SUCCESS)
        return status;
    pmpi.Type_commit(&shifted);
    status = convert(way, packed, 1, shifted, packed, bytes, comm);
    pmpi.Type_free(&shifted);
    return status;
}
