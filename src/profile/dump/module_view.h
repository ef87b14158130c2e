/* The half of a module that runs outside the job: its keys of the dump, and what it adds to the
 * summary, the report and the metrics. Every member may be NULL. */
#ifndef PVARIUM_PROFILE_DUMP_MODULE_VIEW_H
#define PVARIUM_PROFILE_DUMP_MODULE_VIEW_H

#include "common/cursor.h"

#include <jansson.h>

struct dump;
struct labels;
struct member;
struct metrics;
struct profile;

/* Findings come the gravest first, and tables by their subject. Within one of these, the order is
 * that of modules/list.def. */
enum report_place {
    FINDING_OF_FAILURE = 1,
    FINDING_OF_MACHINE,
    FINDING_OF_WAITING,
    FINDING_OF_SETTINGS,
    FINDING_OF_LAYOUT,
    FINDING_OF_MESSAGES,
    SECTION_OF_JOB,
    SECTION_OF_TIME,
    SECTION_OF_MESSAGES,
    SECTION_OF_MACHINE,
    SECTION_OF_ALGORITHMS,
    SECTION_OF_VARIABLES,
    REPORT_PLACES
};

/* Adds a section or at most one finding to a digest. A list of these ends with zeros. */
struct report_part {
    enum report_place place;
    void (*add)(const struct dump *dump, json_t *digest);
};

struct module_view {
    void (*write)(struct profile *profile, json_t *dump);
    const struct member *shape; /* of those keys, which every reader then checks */

    void (*summarize)(const struct dump *dump); /* in lines on standard error */
    const struct report_part *report;

    /* The series of one live rank whose number grows with the job. */
    void (*add_metrics)(struct profile *of_rank, struct metrics *metrics,
                        const struct labels *labels);
};

/* From modules/list.def, and then NULL. */
extern const struct module_view *const module_views[];

#endif
