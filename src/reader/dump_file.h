/* Opens a dump, for every command that reads one. */
#ifndef PVARIUM_READER_DUMP_FILE_H
#define PVARIUM_READER_DUMP_FILE_H

#include "util/text.h"

#include <jansson.h>

/* "-" is standard input. Returns a new reference, or NULL with the reason in `error`. */
json_t *dump_file_load(const char *path, struct text *error);

#endif
