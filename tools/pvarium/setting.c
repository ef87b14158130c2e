#include "pvarium/setting.h"

#include "config.h"
#include "host/quirks.h"
#include "pvarium/command.h"

#include <string.h>

struct setting setting_parse(const char *argument)
{
    struct setting setting = {.value = strchr(argument, '=')};
    if (!setting.value || sscanf(argument, " %255[^= \t]", setting.name) != 1)
        command_fail(EXIT_USAGE, "--set takes NAME=VALUE, not '%s'", argument);
    setting.value++;
    return setting;
}

bool setting_is_ours(const struct setting *setting)
{
    return strncmp(setting->name, "PVARIUM_", strlen("PVARIUM_")) == 0;
}

void setting_export(const struct setting *setting)
{
    const char *host_prefix = host_quirks_of(HOST_MPI_NAME).cvar_environment_prefix;
    char name[2 * sizeof setting->name];
    snprintf(name, sizeof name, "%s%s", setting_is_ours(setting) ? "" : host_prefix, setting->name);
    command_set_variable(name, setting->value);
}
