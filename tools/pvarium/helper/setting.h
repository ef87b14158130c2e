/* The argument of --set. */
#ifndef PVARIUM_TOOLS_HELPER_SETTING_H
#define PVARIUM_TOOLS_HELPER_SETTING_H

#include <stdbool.h>

struct setting {
    char name[256];
    const char *value; /* points into the argument */
    bool is_ours;
    char *assignment; /* for the environment; NULL if the host takes the value in no spelling */
};

/* Exits unless `argument` has the form NAME=VALUE. Call it before this process touches MPI_T. */
struct setting setting_parse(const char *argument);

#endif
