#include "pvarium/command.h"

#include "common/log.h"
#include "common/value.h"
#include "profile/dump/json_values.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

void command_fail(int status, const char *format, ...)
{
    char reason[PIPE_BUF];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    log_message("%s", reason);
    exit(status);
}

void command_set_variable(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        command_fail(EXIT_FAILURE, "cannot set %s: %s", name, strerror(errno));
}

void command_parse(const struct argp *parser, unsigned flags, int argc, char **argv, void *options)
{
    /* argp takes the name for its messages from argv[0]. */
    char name[64], *subcommand = argv[0];
    snprintf(name, sizeof name, "pvarium %s", subcommand);
    argv[0] = name;
    argp_err_exit_status = EXIT_USAGE;
    error_t error = argp_parse(parser, argc, argv, flags, NULL, options);
    argv[0] = subcommand;
    if (error)
        command_fail(EXIT_FAILURE, "cannot read the options: %s", strerror(error));
}

int command_parse_count(const char *name, const char *text, int most)
{
    int count;
    if (!value_parse_int(text, &count) || count < 0 || count > most)
        command_fail(EXIT_USAGE, "%s must be a whole number from 0 to %d, not '%s'", name, most,
                     text);
    return count;
}

bool command_matches(const char *pattern, const char *name)
{
    return strpbrk(pattern, "*?[") ? fnmatch(pattern, name, FNM_CASEFOLD) == 0
                                   : strcasestr(name, pattern) != NULL;
}

void command_print_json(json_t *root)
{
    size_t size = 0;
    char *document = json_to_text(root, &size);
    fwrite(document, 1, size, stdout);
    free(document);
    json_decref(root);
}

void command_print_value(const json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
}

int command_finish(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        command_fail(EXIT_FAILURE, "cannot write standard output: %s", strerror(errno));
    return status;
}
