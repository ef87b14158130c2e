/* The tables of a report that belong to no module. */
#ifndef PVARIUM_VIEWS_REPORT_SECTIONS_H
#define PVARIUM_VIEWS_REPORT_SECTIONS_H

#include "views/report/digest.h"

report_function section_of_job, section_of_libraries, section_of_changed_cvars;

#endif
