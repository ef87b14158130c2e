/* What may be wrong with a job's connections. */
#ifndef PVARIUM_MODULES_TRANSPORT_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_TRANSPORT_OUTSIDE_FINDINGS_H

#include "views/report/digest.h"

report_function find_tcp_within_hosts, find_odd_hosts;

#endif
