#include "modules/transport/outside/display.h"
#include "profile/dump/pvars.h"
#include "pvarium/command.h"
#include "pvarium/dump_input.h"
#include "pvarium/subcommands.h"

#include <stdlib.h>

enum {
    OPTION_MAX = 256,
    OPTION_BRIEF
};

struct map_options {
    int most_hosts;
    bool brief;
    const char *path;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct map_options *options = state->input;
    switch (key) {
    case OPTION_MAX:
        options->most_hosts = command_parse_count("HOSTS", argument, DISPLAY_LARGEST_MOST_HOSTS);
        return 0;
    case OPTION_BRIEF:
        options->brief = true;
        return 0;
    default:
        return dump_input_parse(key, argument, state, &options->path);
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"max", OPTION_MAX, "HOSTS", 0,
             "print a full table up to so many hosts (12), and one of letters up to three times "
             "as many",
             0},
            {"brief", OPTION_BRIEF, NULL, 0, "print no table", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "FILE",
    .doc = "Print the connection map of a dump: the hosts, the method between each two, the "
           "majority, and the hosts that differ.\v"
           "Examples:\n"
           "  pvarium map job.json\n"
           "  mpiexec -n 4 pvarium dump | pvarium map --brief -",
};

int map_main(int argc, char **argv)
{
    struct map_options options = {.most_hosts = DISPLAY_DEFAULT_MOST_HOSTS};
    command_parse(&parser, 0, argc, argv, &options);

    struct dump dump;
    dump_input_read(options.path, DUMP_NEEDS_MAP, &dump);
    memory_check(display_map(&dump.map, options.brief ? 0 : options.most_hosts, stdout));
    if (dump_remark_on_map(dump.root))
        log_message("%s", dump_remark_on_map(dump.root));
    dump_clear(&dump);
    return EXIT_SUCCESS;
}
