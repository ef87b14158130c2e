/* The one place where a profile becomes JSON. */
#ifndef PVARIUM_PROFILE_DUMP_WRITER_H
#define PVARIUM_PROFILE_DUMP_WRITER_H

#include "profile/profile.h"

#include <jansson.h>

/* A new dump. It takes over `snapshot`, which is that key, or NULL for a job that has ended. */
json_t *dump_from_profile(struct profile *profile, json_t *snapshot);

/* Says in the key "job" how it ended. The rank is -1 if it is not known. */
void ending_set(json_t *job, struct ending ending);

/* For a module whose key is bounded: marks the dump as condensed in that. */
void dump_mark_condensed(json_t *dump, const char *what);

#endif
