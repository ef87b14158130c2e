/* What the helper's tasks share. Failures end the process with a message. */
#ifndef PVARIUM_TOOLS_HELPER_COMMON_H
#define PVARIUM_TOOLS_HELPER_COMMON_H

#include "common/nearest.h"
#include "mpit/client/catalog.h"

/* Initialises MPI_T and makes sure that the provider is behind it. */
void helper_open_mpit(void);

MPI_T_pvar_session helper_open_session(void);

/* A continuous counter of pvarium's, from 0. */
MPI_T_pvar_handle helper_open_counter(MPI_T_pvar_session session, const char *name);
unsigned long long helper_read_counter(MPI_T_pvar_session session, MPI_T_pvar_handle counter);

void helper_offer_names(struct nearest *nearest, enum variable_kind kind);

#endif
