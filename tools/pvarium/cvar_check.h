/* Judges a value that the user has typed for a cvar, and respells it: Open MPI ignores an "On" and
 * reads "010" as octal. */
#ifndef PVARIUM_TOOLS_CVAR_CHECK_H
#define PVARIUM_TOOLS_CVAR_CHECK_H

#include "record/variable.h"

struct assignment {
    char name[256];
    const char *value; /* points into the argument */
};

/* Exits unless `argument` has the form NAME=VALUE. `what` takes it, such as "--set". */
struct assignment assignment_parse(const char *what, const char *argument);

/* Each is empty if the value passes as typed. */
struct spelling {
    char word[128];  /* for the environment */
    char number[40]; /* for MPI_T */
    bool is_for_mpi_to_judge;
};

/* Exits if the value is not legal. */
struct spelling cvar_check(const char *mpi, const struct variable *cvar, const char *value);

#endif
