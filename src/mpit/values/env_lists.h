/* Some cvars list environment variables with their values, which may be secrets. */
#ifndef PVARIUM_MPIT_VALUES_ENV_LISTS_H
#define PVARIUM_MPIT_VALUES_ENV_LISTS_H

#include <stdbool.h>

bool env_list_is_named(const char *cvar_name);

/* Leaves only the names of a list such as A=1;B. */
void env_list_drop_values(char *list, char delimiter);

/* The same in any other text, such as a command, for each NAME=VALUE that the environment has. */
void env_list_drop_known_values(char *text);

#endif
