/* The name of an output file as the user gives it: %j stands for the job's id, %p for this
 * process's id and %% for a percent sign. Any other percent sign stands for itself. */
#ifndef PVARIUM_COMMON_OUTNAME_H
#define PVARIUM_COMMON_OUTNAME_H

#include "common/text.h"

#define OUTNAME_DEFAULT "pvarium.json"

void outname_expand(const char *name, struct text *path);

/* Whether its user has not chosen one file for one job: it is the default, or has a pattern. */
bool outname_is_generic(const char *name);

/* Appends the name that expands to `literal`. */
void outname_quote(const char *literal, struct text *name);

#endif
