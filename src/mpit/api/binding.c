#include "mpit/api/binding.h"

#include "mpi/world.h"

static bool is_predefined(MPI_Comm comm)
{
    return comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF;
}

int binding_set(struct binding *binding, int kind, void *obj_handle)
{
    *binding = (struct binding){.kind = kind};
    if (kind == MPI_T_BIND_NO_OBJECT)
        return MPI_SUCCESS;
    if (kind == MPI_T_BIND_MPI_COMM) {
        /* Older profilers pass NULL for every variable. */
        MPI_Comm comm = obj_handle ? *(MPI_Comm *)obj_handle : MPI_COMM_WORLD;
        binding->object.comm = comm;
        binding->address = &binding->object;
        return comm == MPI_COMM_NULL || (is_predefined(comm) && !world_is_open())
                   ? MPI_T_ERR_INVALID
                   : MPI_SUCCESS;
    }
    if (!obj_handle)
        return MPI_T_ERR_INVALID;
    binding->address = obj_handle;
    if (kind != MPI_T_BIND_MPI_WIN)
        return MPI_SUCCESS;
    binding->object.window = *(MPI_Win *)obj_handle;
    binding->address = &binding->object;
    return binding->object.window == MPI_WIN_NULL ? MPI_T_ERR_INVALID : MPI_SUCCESS;
}
