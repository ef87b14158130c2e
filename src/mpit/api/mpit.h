/* The MPI_T functions, over the registry merged with the MPI library's variables. Each takes the
 * arguments of its namesake, and runs under the guard that src/runtime/wrappers/functions.def
 * names. */
#ifndef PVARIUM_MPIT_API_MPIT_H
#define PVARIUM_MPIT_API_MPIT_H

#include "mpi/pmpi.h"

#define MPIT_FUNCTION(name) __typeof__(PMPI_T_##name) mpit_##name

/* Turns an error code that is not one of MPI_T's, as Open MPI's often are, into one that is. */
int mpit_standard_code(int code);

MPIT_FUNCTION(init_thread);
MPIT_FUNCTION(finalize);

MPIT_FUNCTION(enum_get_info);
MPIT_FUNCTION(enum_get_item);

MPIT_FUNCTION(cvar_get_num);
MPIT_FUNCTION(cvar_get_info);
MPIT_FUNCTION(cvar_get_index);
MPIT_FUNCTION(cvar_handle_alloc);
MPIT_FUNCTION(cvar_handle_free);
MPIT_FUNCTION(cvar_read);
MPIT_FUNCTION(cvar_write);

MPIT_FUNCTION(pvar_get_num);
MPIT_FUNCTION(pvar_get_info);
MPIT_FUNCTION(pvar_get_index);
MPIT_FUNCTION(pvar_session_create);
MPIT_FUNCTION(pvar_session_free);
MPIT_FUNCTION(pvar_handle_alloc);
MPIT_FUNCTION(pvar_handle_free);
MPIT_FUNCTION(pvar_start);
MPIT_FUNCTION(pvar_stop);
MPIT_FUNCTION(pvar_read);
MPIT_FUNCTION(pvar_write);
MPIT_FUNCTION(pvar_reset);
MPIT_FUNCTION(pvar_readreset);

MPIT_FUNCTION(category_get_num);
MPIT_FUNCTION(category_get_info);
MPIT_FUNCTION(category_get_index);
MPIT_FUNCTION(category_get_cvars);
MPIT_FUNCTION(category_get_pvars);
MPIT_FUNCTION(category_get_categories);
MPIT_FUNCTION(category_changed);
#if MPI_VERSION >= 4
MPIT_FUNCTION(category_get_num_events);
MPIT_FUNCTION(category_get_events);

MPIT_FUNCTION(event_callback_get_info);
MPIT_FUNCTION(event_callback_set_info);
MPIT_FUNCTION(event_copy);
MPIT_FUNCTION(event_get_index);
MPIT_FUNCTION(event_get_info);
MPIT_FUNCTION(event_get_num);
MPIT_FUNCTION(event_get_source);
MPIT_FUNCTION(event_get_timestamp);
MPIT_FUNCTION(event_handle_alloc);
MPIT_FUNCTION(event_handle_free);
MPIT_FUNCTION(event_handle_get_info);
MPIT_FUNCTION(event_handle_set_info);
MPIT_FUNCTION(event_read);
MPIT_FUNCTION(event_register_callback);
MPIT_FUNCTION(event_set_dropped_handler);

MPIT_FUNCTION(source_get_num);
MPIT_FUNCTION(source_get_info);
MPIT_FUNCTION(source_get_timestamp);
#endif

#endif
