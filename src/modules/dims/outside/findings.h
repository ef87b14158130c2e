#ifndef PVARIUM_MODULES_DIMS_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_DIMS_OUTSIDE_FINDINGS_H

#include "views/report/digest.h"

report_function find_lopsided_grid;

#endif
