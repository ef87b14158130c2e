/* The top category, and the list of all built-in ones. */
#ifndef PVARIUM_JOB_VARIABLES_H
#define PVARIUM_JOB_VARIABLES_H

#include <stdbool.h>

/* Publishes every built-in variable, and sets the cvars from the environment. Call it once. */
void job_publish_variables(void);

bool job_wants_dump(void);
void job_count_failed_dump(void);

#endif
