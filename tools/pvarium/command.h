/* What the command and its helper have in common. */
#ifndef PVARIUM_TOOLS_COMMAND_H
#define PVARIUM_TOOLS_COMMAND_H

#include "common/memory.h"
#include "common/text.h"

#include <argp.h>
#include <jansson.h>

enum {
    EXIT_USAGE = 2,
    /* Where the helper answers. Not standard output, to which UCX logs. */
    COMMAND_ANSWER_FD = 3,
    /* A stated limit, since the whole grid is held in memory and printed. */
    COMMAND_MOST_DIMENSIONS = 1000000
};

/* Says why on standard error, and exits. */
_Noreturn void command_fail(int status, const char *format, ...) PRINTF_LIKE(2);

/* setenv, or exit. */
void command_set_variable(const char *name, const char *value);

/* argv[0] is the subcommand's name. Wrong usage exits with EXIT_USAGE. */
void command_parse(const struct argp *parser, unsigned flags, int argc, char **argv, void *options);

/* `name` is what the usage line calls this argument. Exits unless it lies from 0 to `most`. */
int command_parse_count(const char *name, const char *text, int most);

/* `pattern` is a part of a name, or a whole one with wildcards, in any letter case. */
bool command_matches(const char *pattern, const char *name);

/* On standard output. The first takes a document over. The second is for a line that people read.
 */
void command_print_json(json_t *root);
void command_print_value(const json_t *value);

/* Returns `status`, or a failure if standard output could not be written. */
int command_finish(int status);

#endif
