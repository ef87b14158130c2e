/* Brings the ranks' profiles together on the first, within the application's processes. A rank that
 * runs out of memory still takes part, and what it held is missing. */
#ifndef PVARIUM_RUNTIME_RECORDER_GATHERING_H
#define PVARIUM_RUNTIME_RECORDER_GATHERING_H

#include "modules/module.h"
#include "profile/profile.h"

/* Collective. Each leaves the whole in `encoded` on the first rank, or no bytes if that rank has
 * none. The first takes this rank's values, or NULL. The second takes only its part of one module.
 */
void gather_values(const struct job *job, const struct rank_values *values, struct buffer *encoded);
void gather_part(const struct job *job, const struct module_merge *module, struct bytes part,
                 struct buffer *encoded);

#endif
