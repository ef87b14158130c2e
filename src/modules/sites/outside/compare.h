/* The call sites of two runs, matched by their names. */
#ifndef PVARIUM_MODULES_SITES_OUTSIDE_COMPARE_H
#define PVARIUM_MODULES_SITES_OUTSIDE_COMPARE_H

#include "profile/dump/dump.h"

void sites_compare(const struct dump *before, const struct dump *after, json_t *diff);
void section_of_changed_sites(const json_t *diff, json_t *digest);

#endif
