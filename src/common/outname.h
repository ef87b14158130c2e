/* The name of an output file as the user gives it: %j stands for the job's id, %p for this
 * process's id, %u for the user, %e for the program, %d for the date and %% for a percent sign. Any
 * other percent sign stands for itself. */
#ifndef PVARIUM_COMMON_OUTNAME_H
#define PVARIUM_COMMON_OUTNAME_H

#include "common/text.h"

#define OUTNAME_DEFAULT "pvarium.json"

void outname_expand(const char *name, struct text *path);

/* Whether its user has not chosen one file for one job: it is the default, or has a pattern. */
bool outname_is_generic(const char *name);

bool outname_has_pattern_in_directory(const char *name);

/* Makes the directories from the first with a pattern on, closed to other users. It refuses one
 * that another user could have planted. */
bool outname_make_directories(const char *name, struct text *error);

/* For glob: matches all that the name may expand to. */
void outname_to_glob(const char *name, struct text *pattern);

/* Appends the name that expands to `literal`. */
void outname_quote(const char *literal, struct text *name);

#endif
