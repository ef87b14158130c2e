#ifndef PVARIUM_MODULES_FILES_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_FILES_OUTSIDE_FINDINGS_H

#include "views/report/digest.h"

report_function find_small_io;

#endif
