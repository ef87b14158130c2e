/* The half of a module that runs outside the job: its keys of the dump, and what it adds to the
 * summary, the report and the metrics. Every member may be NULL. */
#ifndef PVARIUM_PROFILE_DUMP_MODULE_VIEW_H
#define PVARIUM_PROFILE_DUMP_MODULE_VIEW_H

#include "common/cursor.h"

#include <jansson.h>

struct dump;
struct exported_rows;
struct member;
struct profile;
struct rank_metrics;

/* Findings are sought in this order, causes before their effects, and tables come by their subject.
 * Within one of these, the order is that of modules/list.def. */
enum report_place {
    FINDING_OF_FAILURE = 1,
    FINDING_OF_FILES,
    FINDING_OF_BALANCE,
    FINDING_OF_CPUS,
    FINDING_OF_MACHINE,
    FINDING_OF_WAITING,
    FINDING_OF_SETTINGS,
    FINDING_OF_LAYOUT,
    FINDING_OF_MESSAGES,
    FINDING_OF_REST,
    SECTION_OF_SITES,
    SECTION_OF_JOB,
    SECTION_OF_TIME,
    SECTION_OF_PARTS,
    SECTION_OF_MESSAGES,
    SECTION_OF_MACHINE,
    SECTION_OF_ALGORITHMS,
    SECTION_OF_VARIABLES,
    REPORT_PLACES
};

/* Adds a section or at most one finding to a digest. A list of these ends with zeros. */
struct report_part {
    void (*add)(const struct dump *dump, json_t *digest);
    enum report_place place;
    bool is_also_for_regions;
};

struct module_view {
    void (*write)(struct profile *profile, json_t *dump);
    const struct member *shape; /* of those keys, which every reader then checks */

    void (*summarize)(const struct dump *dump); /* in lines on standard error */
    void (*warn)(const json_t *dump);           /* likewise, even for a job that is quiet */
    const struct report_part *report;
    void (*add_charts)(const struct dump *dump, json_t *page);

    /* Leaves in its keys of the later dump what was counted after the earlier. */
    void (*subtract)(json_t *later, json_t *earlier);

    /* Its keys of a diff, and its section of that. */
    void (*compare)(const struct dump *before, const struct dump *after, json_t *diff);
    void (*add_to_diff)(const json_t *diff, json_t *digest);

    const struct exported_rows *exported;

    /* The series of one live rank that are no pvars. */
    void (*add_metrics)(struct profile *of_rank, const struct rank_metrics *target);
};

/* From modules/list.def, and then NULL. */
extern const struct module_view *const module_views[];

#endif
