/* The "pvars", "cvars" and "unreadable" keys of a dump. */
#ifndef PVARIUM_RECORDER_VARIABLES_SECTION_H
#define PVARIUM_RECORDER_VARIABLES_SECTION_H

#include <jansson.h>

/* Adds them as json_put does. `size` is the number of ranks in the job. */
void variables_section_put(json_t **dump, const json_t *tally, int size);

#endif
