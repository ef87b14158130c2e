#include "mpit/values/env_lists.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* The array that the process started with, since another thread's setenv may free a later one. */
static char **environment;

__attribute__((constructor)) static void note_environment(int argc, char **argv)
{
    environment = argv + argc + 1;
}

bool env_list_is_named(const char *cvar_name)
{
    return fnmatch("*_env_list?(_internal)", cvar_name, FNM_EXTMATCH) == 0;
}

static void drop(char *from, const char *to)
{
    memmove(from, to, strlen(to) + 1);
}

void env_list_drop_values(char *list, char delimiter)
{
    for (char *sign = list; (sign = strchr(sign, '='));)
        drop(sign, strchrnul(sign, delimiter));
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

void env_list_drop_known_values(char *text)
{
    for (char **entry = environment; *entry && strchr(text, '='); entry++) {
        size_t name = strcspn(*entry, "="), length = strlen(*entry);
        for (char *found = text; name + 1 < length && (found = strstr(found, *entry)); found++)
            if ((found == text || !is_in_name(found[-1])) && !is_in_name(found[length]))
                drop(found + name, found + length);
    }
}
