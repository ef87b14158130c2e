#include "pvarium/dump_input.h"

#include "pvarium/command.h"

#include <fcntl.h>
#include <unistd.h>

error_t dump_input_parse(int key, char *argument, struct argp_state *state, const char **path)
{
    switch (key) {
    case ARGP_KEY_ARG:
        if (*path)
            argp_error(state, "name one dump only");
        *path = argument;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the dump to read, or - for standard input");
        return EINVAL;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const char *name_in_messages(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

void dump_input_read(const char *path, enum dump_need need, struct dump *dump)
{
    int fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    char reason[512];
    if (fd < 0 || !dump_read(fd, need, dump, &TEXT_IN(reason)))
        command_fail(EXIT_FAILURE, "%.1000s: %s", name_in_messages(path),
                     fd < 0 ? strerror(errno) : reason);
    if (fd != STDIN_FILENO)
        close(fd);
}
