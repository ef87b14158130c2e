/* Starts programs under the provider. Failures end the command with a message. */
#ifndef PVARIUM_TOOLS_LAUNCH_H
#define PVARIUM_TOOLS_LAUNCH_H

/* Replaces this process, so that signals and the exit status are the program's own. */
_Noreturn void launch_program(char **argv);

/* Replaces this process with the helper, doing `task`. */
_Noreturn void launch_helper(const char *task, int argc, char **argv);

/* Runs the helper as a child, and returns its exit status. */
int launch_helper_and_wait(const char *task, int argc, char **argv);

#endif
