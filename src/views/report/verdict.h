/* A report's answer in a sentence or two. */
#ifndef PVARIUM_VIEWS_REPORT_VERDICT_H
#define PVARIUM_VIEWS_REPORT_VERDICT_H

#include "views/report/digest.h"
#include "views/report/time_split.h"

/* "parallel efficiency is 41% (load balance 49%, communication 84%)". */
struct words words_for_efficiency(struct efficiency efficiency);

/* Adds the keys "verdict", "healthy", "efficiency" and "time" to a digest that has its findings,
 * and "stake" to each of those. */
void verdict_add(const struct dump *dump, const struct time_split *split, json_t *digest);

#endif
