#ifndef PVARIUM_MODULES_SITES_OUTSIDE_REPORT_H
#define PVARIUM_MODULES_SITES_OUTSIDE_REPORT_H

#include "views/report/digest.h"

report_function section_of_sites;

#endif
