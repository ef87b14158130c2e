/* Opening and closing MPI_T. */
#include "mpit/api/cvar_handles.h"
#include "mpit/api/events.h"
#include "mpit/api/mpit.h"
#include "mpit/api/sessions.h"
#include "mpit/api/state.h"

int mpit_init_thread(int required, int *provided)
{
    if (!provided)
        return MPI_T_ERR_INVALID;
    *provided = mpit_add_reference(required);
    return MPI_SUCCESS;
}

int mpit_finalize(void)
{
    if (mpit_drop_reference()) {
        mpit_free_sessions();
        mpit_free_cvar_handles();
        mpit_free_registrations();
    }
    return MPI_SUCCESS;
}
