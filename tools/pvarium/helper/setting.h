/* The argument of --set. */
#ifndef PVARIUM_TOOLS_HELPER_SETTING_H
#define PVARIUM_TOOLS_HELPER_SETTING_H

#include "pvarium/cvar_check.h"

struct setting {
    struct assignment typed;
    bool is_ours;
    bool is_refused;   /* by an MPI library that judges values itself */
    char respelt[128]; /* the value as its provider reads it, or empty if it passes as typed */
};

/* Exits unless `argument` has the form NAME=VALUE. Call it before this process touches MPI_T. */
struct setting setting_parse(const char *argument);

/* NAME=VALUE for the environment, under the name that its provider looks for. The caller frees it.
 */
char *setting_assignment(const struct setting *setting);

#endif
