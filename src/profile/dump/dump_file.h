/* Turns the bytes of a dump into JSON of the right schema. */
#ifndef PVARIUM_PROFILE_DUMP_DUMP_FILE_H
#define PVARIUM_PROFILE_DUMP_DUMP_FILE_H

#include "common/text.h"

#include <jansson.h>

/* Returns a new reference, or NULL with the place and the reason in `error`. */
json_t *dump_file_parse(int fd, bool is_brief, struct text *error);

/* Whether a file of that name gets gzip's format. Any file that has it is read. */
bool dump_file_is_compressed(const char *path);

/* What to write to such a file, for the caller to free. */
char *dump_file_content(const json_t *dump, const char *path, size_t *size);

#endif
