/* How the rows of a module's table are exported. */
#ifndef PVARIUM_VIEWS_EXPORT_ROWS_H
#define PVARIUM_VIEWS_EXPORT_ROWS_H

#include "views/export/metrics.h"
#include "views/report/phrases.h"

enum {
    MOST_ROW_LABELS = 3
};

struct exported_rows {
    const char *key;  /* in the dump */
    const char *kind; /* such as "call_site" */
    struct row_label {
        const char *name;
        struct words (*value)(const json_t *row);
    } labels[MOST_ROW_LABELS];
    const char *const *figures; /* their keys, and then NULL */
};

/* "seconds", "bytes" or "calls". */
const char *row_figure_unit(const char *figure);

/* The heaviest have series of their own, and the others share one. */
void row_metrics_add(struct metrics *metrics, const struct exported_rows *exported,
                     const json_t *rows, const struct labels *of_job);

#endif
