/* pvarium-forward FILE WORD...: runs a launcher again, so that pvarium's settings reach all hosts.
 * The library has a launcher do this if it finds itself preloaded there. */
#include "pvarium/command.h"
#include "pvarium/launcher.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *find_own_preload(void)
{
    const char *preloads = getenv("LD_PRELOAD");
    char *rest = memory_require(strdup(preloads ? preloads : ""));
    for (const char *library; (library = strsep(&rest, ": "));)
        if (text_begins_with(basename(library), "libpvarium.so"))
            return library;
    return "";
}

int main(int argc, char **argv)
{
    if (argc < 3)
        command_fail(EXIT_USAGE, "usage: pvarium-forward FILE WORD...");
    execv(argv[1], launcher_pass_settings(argv + 2, find_own_preload()));
    command_fail(EXIT_FAILURE, "cannot run %s: %s", argv[1], strerror(errno));
}
