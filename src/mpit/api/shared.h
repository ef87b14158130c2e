/* What the files of this folder share. */
#ifndef PVARIUM_MPIT_API_SHARED_H
#define PVARIUM_MPIT_API_SHARED_H

#include "common/array.h"
#include "mpi/pmpi.h"
#include "mpit/registry/choices.h"

/* Stores through an out-argument that the caller may have left NULL. */
#define MPIT_GIVE(out, value) ((out) ? (void)(*(out) = (value)) : (void)0)

/* Handle types are pointers on every MPI library, and ours hold a token that is never dereferenced.
 */
#define MPIT_HANDLE(type, token) ((type)(token)) /* NOLINT(performance-no-int-to-ptr) */

/* convert.c: returns a string by MPI_T's convention for a buffer and its length. */
void mpit_give_string(char *buffer, int *length, const char *string);

/* convert.c: the code for a status of the registry. A withdrawn variable gets `if_absent`. */
int mpit_code_of(enum pvarium_status status, int if_absent);

/* convert.c: for a plain type of pvarium.h. */
MPI_Datatype mpit_datatype_of(unsigned type);

/* enums.c: the handle for an enum, or for NULL. */
MPI_T_enum mpit_enum_of(const struct choices *choices);

/* enums.c: a lasting copy, since the MPI library frees its enums with their variables. NULL for
 * none. */
const struct choices *mpit_copy_pmpi_enum(MPI_T_enum enumtype);

#endif
