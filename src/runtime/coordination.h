/* What the ranks of a job do together: the map, its display, the dump, and agreeing on the
 * algorithms of collectives. */
#ifndef PVARIUM_RUNTIME_COORDINATION_H
#define PVARIUM_RUNTIME_COORDINATION_H

#include <stdbool.h>

/* Otherwise pvarium sends nothing, so it does not matter which ranks have it. */
bool coordination_is_wanted(void);

/* Whether all ranks of the job have pvarium, and know it. */
bool coordination_is_running(void);

/* Collective over MPI_COMM_WORLD. The second does nothing without the first. */
void coordination_begin(bool is_spawned);
void coordination_end(void);

/* Before MPI starts, by MPI_Init or by a session. */
void coordination_prepare(void);

/* After a session has begun, and before one ends. Without MPI_Init, each rank records for itself.
 */
void coordination_note_session(void);
void coordination_note_sessions_end(void);

/* After the MPI library's MPI_Finalize or MPI_Session_finalize. */
void coordination_leave(void);

#endif
