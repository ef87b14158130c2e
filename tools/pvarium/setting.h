/* The argument of --set. */
#ifndef PVARIUM_TOOLS_SETTING_H
#define PVARIUM_TOOLS_SETTING_H

#include <stdbool.h>

struct setting {
    char name[256];
    const char *value; /* points into the argument */
};

/* Exits unless `argument` has the form NAME=VALUE. */
struct setting setting_parse(const char *argument);

bool setting_is_ours(const struct setting *setting);

/* Puts it into the environment, under the name that its provider looks for. */
void setting_export(const struct setting *setting);

#endif
