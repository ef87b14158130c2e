/* The datatypes that MPI_T variables come in. MPI_Type_size is no help before MPI_Init. */
#ifndef PVARIUM_MPIT_CLIENT_DATATYPES_H
#define PVARIUM_MPIT_CLIENT_DATATYPES_H

#include <jansson.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

enum datatype_form {
    FORM_SIGNED,
    FORM_UNSIGNED,
    FORM_DOUBLE,
    FORM_BOOLEAN,
    FORM_STRING
};

struct datatype {
    MPI_Datatype handle;
    enum datatype_form form;
    const char *name;
    size_t size;
};

/* Returns NULL for a type that no host is known to use. */
const struct datatype *datatype_find(MPI_Datatype handle);

/* A string, a single value, or an array unless `count` is 1. `exact` is json_from_unsigned's. */
json_t *datatype_decode(const struct datatype *type, const void *buffer, int count, bool exact);

union datatype_number {
    uint32_t narrow;
    uint64_t wide;
    double real;
    bool truth;
};

/* False unless `text` is a number in plain decimal that the type can hold. */
bool datatype_encode(const struct datatype *type, const char *text, union datatype_number *number);

#endif
