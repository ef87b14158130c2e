/* Starts programs under the provider. Failures end the command with a message. */
#ifndef PVARIUM_TOOLS_LAUNCH_H
#define PVARIUM_TOOLS_LAUNCH_H

#include "common/text.h"

#include <stdio.h>

/* Replaces this process, so that signals and the exit status are the program's own. */
_Noreturn void launch_program(char **argv);

/* Has the helper be that of a runtime, or of an ABI. Returns whether there is one. */
bool launch_prefer_runtime(const char *runtime);

void launch_list_runtimes(struct text *names);

/* Replaces this process with the helper, doing `task`. */
_Noreturn void launch_helper(const char *task, int argc, char **argv);

/* Replaces this process with pvarium-NAME, which is apart for the library that it links. argv[0] is
 * NAME. */
_Noreturn void launch_subcommand(char **argv);

/* Runs the helper as a child, and returns what it answered. If it fails, exits with its status. */
FILE *launch_ask_helper(const char *task, int argc, char **argv);

#endif
