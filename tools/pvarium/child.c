#include "pvarium/child.h"

#include "pvarium/command.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

FILE *child_ask(void (*start)(const void *context), const void *context, int *status)
{
    int answer = memfd_create("pvarium-answer", 0);
    /* An inherited SIG_IGN would discard the status, but the program must inherit it in turn. */
    sighandler_t inherited = signal(SIGCHLD, SIG_DFL);
    pid_t child = answer < 0 ? -1 : fork();
    if (child == 0) {
        dup2(answer, COMMAND_ANSWER_FD);
        start(context);
        _exit(EXIT_FAILURE);
    }
    if (child < 0 || waitpid(child, status, 0) < 0)
        command_fail(EXIT_FAILURE, "cannot start a process: %s", strerror(errno));
    signal(SIGCHLD, inherited);
    lseek(answer, 0, SEEK_SET);
    return memory_require(fdopen(answer, "r"));
}
