/* What the command and its helper have in common. */
#ifndef PVARIUM_TOOLS_COMMAND_H
#define PVARIUM_TOOLS_COMMAND_H

#include "util/text.h"

#include <argp.h>

enum {
    EXIT_USAGE = 2,
    /* Where the helper answers. Not standard output, to which UCX logs. */
    COMMAND_ANSWER_FD = 3,
    /* A stated limit, since the whole grid is held in memory and printed. */
    COMMAND_MOST_DIMENSIONS = 1000000
};

/* Says why on standard error, and exits. */
_Noreturn void command_fail(int status, const char *format, ...) PRINTF_LIKE(2);

/* Exits if `pointer` is NULL for lack of memory, and else returns it. */
void *command_require(void *pointer);

/* setenv, or exit. */
void command_set_variable(const char *name, const char *value);

/* argv[0] is the subcommand's name. Wrong usage exits with EXIT_USAGE. */
void command_parse(const struct argp *parser, unsigned flags, int argc, char **argv, void *options);

/* `name` is what the usage line calls this argument. Exits unless it lies from 0 to `most`. */
int command_parse_count(const char *name, const char *text, int most);

/* Returns `status`, or a failure if standard output could not be written. */
int command_finish(int status);

#endif
