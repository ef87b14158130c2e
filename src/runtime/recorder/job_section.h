/* The "job" object of a dump. */
#ifndef PVARIUM_RUNTIME_RECORDER_JOB_SECTION_H
#define PVARIUM_RUNTIME_RECORDER_JOB_SECTION_H

#include <jansson.h>
#include <stdbool.h>
#include <time.h>

struct job_facts {
    int ranks;
    time_t started;
    bool complete, is_spawned;
};

json_t *job_section(const struct job_facts *facts);

#endif
