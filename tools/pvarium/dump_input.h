/* The dumps that are named on the command line. */
#ifndef PVARIUM_TOOLS_DUMP_INPUT_H
#define PVARIUM_TOOLS_DUMP_INPUT_H

#include "profile/dump/dump.h"

#include <argp.h>

/* The keys of a parser that takes one dump. Returns ARGP_ERR_UNKNOWN for any other. */
error_t dump_input_parse(int key, char *argument, struct argp_state *state, const char **path);

/* Exits with the file's name, the place and the reason. From here on, so does a lack of memory in
 * jansson. */
void dump_input_read(const char *path, enum dump_need need, struct dump *dump);

#endif
