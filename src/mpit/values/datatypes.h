/* The datatypes that MPI_T variables come in. MPI_Type_size is no help before MPI_Init. */
#ifndef PVARIUM_MPIT_VALUES_DATATYPES_H
#define PVARIUM_MPIT_VALUES_DATATYPES_H

#include "record/reading.h"

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct datatype {
    enum form form;
    const char *name;
    size_t size;
};

/* Returns NULL for a type that no MPI is known to use. This is the standard's list, with MPI_C_BOOL
 * and MPI_LONG for Open MPI. It is a macro, since the library and a program name them differently.
 */
#define DATATYPE_FIND(handle)                                                                      \
    datatype_among(handle, (const MPI_Datatype[]){MPI_INT, MPI_LONG, MPI_INT32_T, MPI_INT64_T,     \
                                                  MPI_COUNT, MPI_UNSIGNED, MPI_UNSIGNED_LONG,      \
                                                  MPI_UNSIGNED_LONG_LONG, MPI_UINT32_T,            \
                                                  MPI_UINT64_T, MPI_DOUBLE, MPI_C_BOOL, MPI_CHAR})
const struct datatype *datatype_among(MPI_Datatype handle, const MPI_Datatype *handles);

/* One element as the 64 bits of a reading. */
uint64_t datatype_widen(const struct datatype *type, const void *values, int index);

union datatype_number {
    uint32_t narrow;
    uint64_t wide;
    double real;
    bool truth;
};

/* False unless `text` is a number in plain decimal that the type can hold. */
bool datatype_encode(const struct datatype *type, const char *text, union datatype_number *number);

#endif
