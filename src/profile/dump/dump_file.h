/* Turns the bytes of a dump into JSON of the right schema. */
#ifndef PVARIUM_PROFILE_DUMP_DUMP_FILE_H
#define PVARIUM_PROFILE_DUMP_DUMP_FILE_H

#include "common/text.h"

#include <jansson.h>

/* Returns a new reference, or NULL with the place and the reason in `error`. */
json_t *dump_file_parse(FILE *stream, struct text *error);

#endif
