/* What a report says of messages. */
#ifndef PVARIUM_MODULES_PEERS_OUTSIDE_REPORT_H
#define PVARIUM_MODULES_PEERS_OUTSIDE_REPORT_H

#include "views/report/digest.h"

report_function find_tiny_messages, section_of_sizes, section_of_pairs;

#endif
