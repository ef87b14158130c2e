/* The name of an output file as the user gives it: %j stands for the job's id, %p for this
 * process's id and %% for a percent sign. Any other percent sign stands for itself. */
#ifndef PVARIUM_UTIL_OUTNAME_H
#define PVARIUM_UTIL_OUTNAME_H

#include "util/text.h"

void outname_expand(const char *name, struct text *path);

/* Appends the name that expands to `literal`. */
void outname_quote(const char *literal, struct text *name);

#endif
