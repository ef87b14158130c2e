/* The pvarium command. It links no MPI: what needs MPI_T runs in the helper, under the provider. */
#include "common/array.h"
#include "common/nearest.h"
#include "config.h"
#include "pvarium/command.h"
#include "pvarium/launch.h"
#include "pvarium/subcommands.h"

#include <string.h>

static int helper_main(int argc, char **argv)
{
    launch_helper(argv[0], argc - 1, argv + 1);
}

static int apart_main(int argc, char **argv)
{
    (void)argc;
    launch_subcommand(argv);
}

static const struct subcommand {
    const char *name, *summary;
    int (*main)(int argc, char **argv);
    const char *missing_library; /* for lack of which this build leaves it out */
} subcommands[] = {
    {"run", "run an MPI program and leave a dump of its variables", run_main, NULL},
    {"dump", "dump variables and the connection map without a program", dump_main, NULL},
    {"report", "say why the job of a dump is slow, as text or a page", report_main, NULL},
    {"diff", "say what changed between two dumps", diff_main, NULL},
    {"scaling", "show speedup and efficiencies against the number of ranks", scaling_main, NULL},
    {"summary", "say where the core-hours of many dumps go", summary_main, NULL},
    {"export", "print a dump as Prometheus metrics or CSV", export_main, NULL},
    {"map", "print the connection map of a dump", map_main, NULL},
    {"list", "list the variables that MPI_T offers", helper_main, NULL},
    {"dims", "find a process grid, as MPI_Dims_create does", helper_main, NULL},
    {"bench", "time the algorithms of collectives, and name the best", helper_main, NULL},
    {"jobs", "list running and dead jobs", jobs_main, NULL},
    {"top", "watch what each rank of a running job does", apart_main,
     HAVE_NCURSES ? NULL : "ncurses"},
    {"get", "read variables of a running job", get_main, NULL},
    {"set", "change cvars of a running job", set_main, NULL},
    {"snapshot", "dump a running job, or one that was killed", apart_main, NULL},
    {"serve", "export the running jobs to Prometheus", apart_main,
     HAVE_MICROHTTPD ? NULL : "libmicrohttpd"},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: pvarium COMMAND [ARG]...\n"
          "MPI_T variables and the connection map of an MPI job, as JSON.\n\n",
          stream);
    for (int i = 0; i < ARRAY_LENGTH(subcommands); i++)
        fprintf(stream, "  %-10s%s%s\n", subcommands[i].name, subcommands[i].summary,
                subcommands[i].missing_library ? " (not in this build)" : "");
    fputs("\nEach command has --help. pvarium --version names the MPIs that it serves.\n\n"
          "Example:\n  mpiexec -n 4 pvarium run -o job.json ./app\n",
          stream);
}

static int run_subcommand(const struct subcommand *subcommand, int argc, char **argv)
{
    if (subcommand->missing_library)
        command_fail(EXIT_FAILURE, "%s is not in this build, which was configured without %s",
                     subcommand->name, subcommand->missing_library);
    return command_finish(subcommand->main(argc, argv));
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return command_finish(EXIT_SUCCESS);
    }
    if (strcmp(argv[1], "--version") == 0) {
        char runtimes[1024] = "";
        launch_list_runtimes(&TEXT_IN(runtimes));
        printf(PACKAGE_STRING " for " BUILT_MPI_NAME "\nruntimes: %s\n", runtimes);
        return command_finish(EXIT_SUCCESS);
    }

    struct nearest nearest = {.typed = argv[1]};
    for (int i = 0; i < ARRAY_LENGTH(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return run_subcommand(&subcommands[i], argc - 1, argv + 1);
        nearest_offer(&nearest, subcommands[i].name);
    }
    command_fail(EXIT_USAGE, "no command '%s': did you mean '%s'? See pvarium --help", argv[1],
                 nearest.name);
}
