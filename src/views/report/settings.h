/* Which of a dump's cvars somebody has chosen. */
#ifndef PVARIUM_VIEWS_REPORT_SETTINGS_H
#define PVARIUM_VIEWS_REPORT_SETTINGS_H

#include "profile/dump/dump.h"
#include "views/report/phrases.h"

/* Whether it differs between any two processes or runs, and so says nothing. */
bool setting_is_incidental(const struct dump *dump, const char *name);

/* Whether at least two ranks have a value, and not the same. */
bool setting_differs(const json_t *cvar);

/* Its value, or the first few of its values with their ranks. */
struct words setting_describe(const struct dump *dump, const json_t *cvar);

#endif
