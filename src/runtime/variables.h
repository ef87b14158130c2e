/* The top category. */
#ifndef PVARIUM_RUNTIME_VARIABLES_H
#define PVARIUM_RUNTIME_VARIABLES_H

#include "include/pvarium.h"

#include <stdbool.h>

extern const struct pvarium_table job_table;

const char *job_output(void);
bool job_wants_dump(void);
bool job_wants_live(void);
bool job_has_all_ranks(void);
bool job_is_quiet(void);
int job_rank_limit(void);
const char *job_live_directory(void);

void job_count_failed_dump(void);

#endif
