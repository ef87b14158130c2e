#ifndef PVARIUM_MODULES_MACHINE_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_MACHINE_OUTSIDE_FINDINGS_H

#include "views/report/digest.h"

report_function find_shared_cores;

#endif
