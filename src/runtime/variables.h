/* The top category. */
#ifndef PVARIUM_RUNTIME_VARIABLES_H
#define PVARIUM_RUNTIME_VARIABLES_H

#include "include/pvarium.h"

#include <stdbool.h>

extern const struct pvarium_table job_table;

const char *job_output(void);
bool job_wants_dump(void);
bool job_wants_live(void);
void job_start_clock(void);

/* While the ranks wait for each other to report, so that it tells when each came. */
void job_hold_clock(bool is_held);

void job_count_failed_dump(void);

#endif
