#include "pvarium/dump_input.h"

#include "pvarium/command.h"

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

static void *allocate(size_t size)
{
    return memory_require(malloc(size));
}

void dump_input_read(const char *path, enum dump_need need, struct dump *dump)
{
    json_set_alloc_funcs(allocate, free);
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    char reason[512];
    if (!stream || !dump_read(stream, need, dump, &TEXT_IN(reason)))
        command_fail(EXIT_FAILURE, "%.1000s: %s", name_in_messages(path),
                     stream ? reason : strerror(errno));
    if (stream != stdin)
        fclose(stream);
}
