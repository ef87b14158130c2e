/* Waiting that the load balance does not explain. */
#ifndef PVARIUM_MODULES_WAITS_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_WAITS_OUTSIDE_FINDINGS_H

#include "views/report/digest.h"

report_function find_late_peers, find_serialization;

#endif
