/* For faults of the MPI library that take a change of its inner state. */
#ifndef PVARIUM_MPI_WORKAROUNDS_H
#define PVARIUM_MPI_WORKAROUNDS_H

/* Before the MPI library starts, and after it has loaded plug-ins. */
void pmpi_add_missing_constructor(void);

/* Before it starts, in a job that will start its MPI_T. */
void pmpi_keep_slow_libraries(void);

/* Within MPI_Init: has the MPI library learn all peers' addresses before that call ends on any
 * rank. */
void pmpi_learn_peers_early(void);

/* Once the survivors of a failed rank have met in MPI_Finalize. */
void pmpi_skip_last_barrier(void);

#endif
