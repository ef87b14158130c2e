/* How a job scales with its ranks. Its size follows the runs and their call sites. */
#ifndef PVARIUM_VIEWS_SCALING_SCALING_H
#define PVARIUM_VIEWS_SCALING_SCALING_H

#include "profile/dump/dump.h"

/* Returns a new object with what the study needs of one dump. */
json_t *scaling_take_run(const struct dump *dump, const char *path);

/* As json-schemas/scaling.schema.json describes it. It takes over an array of those runs. */
json_t *scaling_study(json_t *runs, bool is_weak);

/* Its tables. */
json_t *scaling_digest(const json_t *study);

#endif
