/* The part of the command that needs MPI: an ordinary MPI_T client, started under the provider. */
#include "common/array.h"
#include "pvarium/command.h"
#include "pvarium/helper/tasks.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*main)(int argc, char **argv);
    } tasks[] = {{"list", list_main},   {"dims", dims_main},     {"bench", bench_main},
                 {"check", check_main}, {"number", number_main}, {"job", job_main}};

    for (int i = 0; argc > 1 && i < ARRAY_LENGTH(tasks); i++)
        if (strcmp(argv[1], tasks[i].name) == 0)
            return command_finish(tasks[i].main(argc - 1, argv + 1));
    command_fail(EXIT_USAGE, "this helper is started by the pvarium command");
}
