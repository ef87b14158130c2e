/* A page in Prometheus's text format. Samples come in any order, and leave grouped by family. */
#ifndef PVARIUM_VIEWS_EXPORT_METRICS_H
#define PVARIUM_VIEWS_EXPORT_METRICS_H

#include "common/text.h"

#include <jansson.h>

struct metrics;
struct family;

/* Label pairs, already quoted. A value is cut to 256 bytes, and there is room for five such. */
struct labels {
    char text[3000];
    size_t length;
};

void labels_add(struct labels *labels, const char *name, const char *value);
void labels_add_number(struct labels *labels, const char *name, long long value);

/* NULL when out of memory. Later failures show in metrics_print. */
struct metrics *metrics_create(void);
void metrics_destroy(struct metrics *metrics);

/* The family with that key, or NULL. */
struct family *metrics_find(const struct metrics *metrics, const char *key);

/* The same, made if it is new.
 * `type` is "counter", "gauge" or "histogram". `stem` gets the prefix pvarium_, is made legal, and
 * is numbered if another key has taken it. `ending` follows all that. */
struct family_form {
    const char *stem, *ending, *type, *help;
};
struct family *metrics_declare(struct metrics *metrics, const char *key, struct family_form form);

/* One more label, such as le or index. Zeroed is none. */
struct numbered_label {
    const char *name;
    double number;
};

/* `family` may be NULL. `suffix` is such as "_bucket", or "". */
void family_add(struct family *family, const char *suffix, const struct labels *labels,
                struct numbered_label extra, double value);

/* Declares it on first use. */
void metrics_add_gauge(struct metrics *metrics, const char *stem, const char *help,
                       const struct labels *labels, double value);

/* Returns whether the page is whole. */
bool metrics_print(struct metrics *metrics, FILE *stream);

#endif
