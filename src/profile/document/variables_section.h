/* The "pvars", "cvars" and "unreadable" keys of a dump. */
#ifndef PVARIUM_PROFILE_DOCUMENT_VARIABLES_SECTION_H
#define PVARIUM_PROFILE_DOCUMENT_VARIABLES_SECTION_H

#include "profile/document/census.h"

/* Adds them as json_put does, from the closed census of a job of `size` ranks. Unless that is
 * condensed, `tally` is the one that it was made of. */
void variables_section_put(json_t **dump, const struct census *census, const json_t *tally,
                           int size);

#endif
