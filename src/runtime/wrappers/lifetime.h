/* The calls that begin or end something that pvarium keeps state on. MPI libraries reuse handles,
 * so that state has to go with its object. Most functions take the arguments of their namesakes in
 * MPI. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_LIFETIME_H
#define PVARIUM_RUNTIME_WRAPPERS_LIFETIME_H

#include "modules/calls/call.h"
#include "mpi/pmpi.h"

void lifetime_comm_made(const struct call *call, MPI_Comm comm);
void lifetime_comm_duplicated(const struct call *call, MPI_Comm comm, MPI_Comm original);
void lifetime_comm_promised(const struct call *call, MPI_Comm comm);
void lifetime_comm_joined(const struct call *call, MPI_Comm comm); /* made with another job */
int lifetime_comm_set_name(MPI_Comm comm, const char *name);
int lifetime_comm_free(MPI_Comm *comm);
int lifetime_comm_disconnect(MPI_Comm *comm);

int lifetime_win_free(MPI_Win *win);

int lifetime_start(MPI_Request *request);
int lifetime_startall(int count, MPI_Request *requests);
int lifetime_request_free(MPI_Request *request);

int lifetime_type_commit(MPI_Datatype *datatype);
int lifetime_type_dup(MPI_Datatype datatype, MPI_Datatype *made);
int lifetime_type_free(MPI_Datatype *datatype);

#endif
