#ifndef PVARIUM_TOOLS_CHILD_H
#define PVARIUM_TOOLS_CHILD_H

#include <stdio.h>

/* Has `start` replace a child process with a program, and waits for that. Returns what it wrote to
 * COMMAND_ANSWER_FD, and gives its status as waitpid does. */
FILE *child_ask(void (*start)(const void *context), const void *context, int *status);

#endif
