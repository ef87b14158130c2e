/* What a report says, in words and ready for a terminal or a page:
 *
 *   {"findings": [{"id", "title", "seconds", "ranks", "evidence": [...], "advice"}],
 *    "sections": [{"title", "align": "lr", "heads": [...], "rows": [[...]], "notes": [...]}]}
 *
 * Every leaf but "seconds" is a string. verdict.h adds some keys. Each function takes over the JSON
 * that it is given. */
#ifndef PVARIUM_VIEWS_REPORT_DIGEST_H
#define PVARIUM_VIEWS_REPORT_DIGEST_H

#include "profile/dump/dump.h"
#include "views/report/phrases.h"

/* Adds one section, or at most one finding. */
typedef void report_function(const struct dump *dump, json_t *digest);

enum {
    FINDING_MOST_EXAMPLES = 5
};

/* A page has charts in place of the sections with these titles. */
#define SECTION_TIMELINE "Time in MPI over the run"
#define SECTION_SIZES "Message sizes"

json_t *digest_create(void);

/* How many rows or examples to show. `usual`, unless the key "all" of the digest is true. */
size_t digest_most_rows(const json_t *digest, size_t usual);

/* These return the new part, borrowed. */
json_t *digest_add_finding(json_t *digest, const char *id, json_t *title, json_t *advice);

/* `align` has an l or an r for each column, and may end in a d for details, which a terminal
 * shows below their row. `heads` has a | between each two, or is NULL. */
json_t *digest_add_section(json_t *digest, const char *title, const char *align, const char *heads);

void finding_add_evidence(json_t *finding, json_t *line);

/* Without this, it has none. */
void finding_set_ranks(json_t *finding, const struct rangeset *ranks);

/* A cell for each column, as C strings. */
void section_add_cells(json_t *section, const char *const *cells);
#define SECTION_ADD_ROW(section, ...) section_add_cells(section, (const char *const[]){__VA_ARGS__})

void section_add_note(json_t *section, json_t *line);

/* Says why there are no rows, if there are none. A report leaves out a section with neither. */
void section_explain_if_empty(json_t *section, const char *reason);

#endif
