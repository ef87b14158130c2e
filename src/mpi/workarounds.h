/* For faults of the host that take a change of its inner state. */
#ifndef PVARIUM_MPI_WORKAROUNDS_H
#define PVARIUM_MPI_WORKAROUNDS_H

/* Before the host starts, and after it has loaded plug-ins. */
void pmpi_add_missing_constructor(void);

/* Within MPI_Init: has the host learn all peers' addresses before that call ends on any rank. */
void pmpi_learn_peers_early(void);

/* Once the survivors of a failed rank have met in MPI_Finalize. */
void pmpi_skip_last_barrier(void);

#endif
