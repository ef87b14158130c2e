/* The MPI library's own functions, past every preload: the oracle of these tests. */
#ifndef PVARIUM_TESTS_PMPI_OWN_H
#define PVARIUM_TESTS_PMPI_OWN_H

#include "config.h"

#include <dlfcn.h>
#include <mpi.h>

#define PMPI_OWN(name) ((__typeof__(name) *)dlsym(dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY), #name))

#endif
