/* The tables of a report. Each adds one section to the digest. */
#ifndef PVARIUM_VIEWS_REPORT_SECTIONS_H
#define PVARIUM_VIEWS_REPORT_SECTIONS_H

#include "profile/dump/dump.h"
#include "views/report/digest.h"

/* A page has a chart in its place. */
#define SECTION_SIZES "Message sizes"

void section_of_job(const struct dump *dump, json_t *digest);
void section_of_functions(const struct dump *dump, json_t *digest);
void section_of_spread(const struct dump *dump, json_t *digest);
void section_of_sizes(const struct dump *dump, json_t *digest);
void section_of_pairs(const struct dump *dump, json_t *digest);
void section_of_connections(const struct dump *dump, json_t *digest);
void section_of_collectives(const struct dump *dump, json_t *digest);
void section_of_dims(const struct dump *dump, json_t *digest);
void section_of_libraries(const struct dump *dump, json_t *digest);
void section_of_changed_cvars(const struct dump *dump, json_t *digest);

#endif
