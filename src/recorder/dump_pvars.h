/* Looks pvars up in a finished dump. */
#ifndef PVARIUM_RECORDER_DUMP_PVARS_H
#define PVARIUM_RECORDER_DUMP_PVARS_H

#include <jansson.h>

/* Borrowed, or NULL. */
const json_t *dump_find_pvar(const json_t *dump, const char *name);

/* Its "sum", "min" or "max", or 0. Times come in seconds, also under PVARIUM_INTEGER_TIMERS. */
double dump_pvar_figure(const json_t *pvar, const char *statistic);

#endif
