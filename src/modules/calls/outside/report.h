/* What a report and the summary say of the time in MPI. */
#ifndef PVARIUM_MODULES_CALLS_OUTSIDE_REPORT_H
#define PVARIUM_MODULES_CALLS_OUTSIDE_REPORT_H

#include "views/report/digest.h"

report_function find_load_imbalance, find_mpi_bound, section_of_functions, section_of_spread;

#endif
