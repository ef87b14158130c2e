/* The limits of pvarium diff --fail-above. */
#ifndef PVARIUM_TOOLS_DIFF_LIMITS_H
#define PVARIUM_TOOLS_DIFF_LIMITS_H

#include "profile/dump/dump.h"

struct diff_limit {
    char *pattern; /* for the caller to free */
    double percent;
};

/* From NAME=PERCENT. Exits with EXIT_USAGE if it is not that. */
struct diff_limit diff_limit_parse(const char *text);

/* A new array with a verdict for each limit and pvar. Exits with EXIT_USAGE for a limit that cannot
 * be judged, which would otherwise pass for ever. */
json_t *diff_limits_judge(const struct diff_limit *limits, int count, const struct dump *before,
                          const struct dump *after);

/* Names the exceeded ones on standard error, and returns whether there were any. */
bool diff_limits_tell(const json_t *verdicts);

#endif
