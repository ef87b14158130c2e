/* Where the core-hours of many jobs go. Its size follows the names that occur, and not the jobs. */
#ifndef PVARIUM_VIEWS_SUMMARY_SITE_SUMMARY_H
#define PVARIUM_VIEWS_SUMMARY_SITE_SUMMARY_H

#include "profile/dump/dump.h"

#include <jansson.h>
#include <stddef.h>

#define SUMMARY_SCHEMA "pvarium-summary/1"

enum summary_grouping {
    BY_PROGRAM,
    BY_USER,
    BY_ACCOUNT,
    GROUPINGS
};

extern const char *const summary_groupings[GROUPINGS];

struct site_summary {
    enum summary_grouping grouping;
    json_t *tables; /* each has its figures by name */
};

struct site_summary site_summary_create(enum summary_grouping grouping);
void site_summary_add(struct site_summary *summary, const struct dump *dump);

/* As json-schemas/summary.schema.json describes it. It ends the summary. */
json_t *site_summary_finish(struct site_summary *summary, size_t skipped);

#endif
