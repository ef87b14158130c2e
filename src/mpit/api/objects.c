#include "mpit/api/objects.h"

#include "mpit/api/sessions.h"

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
