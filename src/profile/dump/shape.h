/* Checks the types in a dump, so that no command has to. Unknown keys are passed over, and
 * connections_read looks into "connections". */
#ifndef PVARIUM_PROFILE_DUMP_SHAPE_H
#define PVARIUM_PROFILE_DUMP_SHAPE_H

#include "common/text.h"

#include <jansson.h>

/* With `is_whole`, the job and its variables must also be there, and agree on the ranks. Returns
 * false with the place and the reason in `error`. */
bool shape_check(const json_t *dump, bool is_whole, struct text *error);

#endif
