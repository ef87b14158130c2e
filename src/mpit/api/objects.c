#include "mpit/api/objects.h"

#include "mpi/world.h"
#include "mpit/api/sessions.h"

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

static bool is_any(const struct binding *binding, const void *object)
{
    (void)binding, (void)object;
    return true;
}

static bool is_comm(const struct binding *binding, const void *comm)
{
    return binding->kind == MPI_T_BIND_MPI_COMM && binding->object.comm == *(const MPI_Comm *)comm;
}

static bool is_window(const struct binding *binding, const void *window)
{
    return binding->kind == MPI_T_BIND_MPI_WIN &&
           binding->object.window == *(const MPI_Win *)window;
}

void mpit_objects_end(void)
{
    mpit_end_bound_handles(is_any, NULL);
}

void mpit_comm_ends(MPI_Comm comm)
{
    mpit_end_bound_handles(is_comm, &comm);
}

void mpit_window_ends(MPI_Win window)
{
    mpit_end_bound_handles(is_window, &window);
}
