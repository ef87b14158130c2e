/* What the sections of call sites, communicators, regions and files have in common. */
#ifndef PVARIUM_VIEWS_REPORT_ROW_CELLS_H
#define PVARIUM_VIEWS_REPORT_ROW_CELLS_H

#include "views/report/digest.h"

/* The rows under that key, of the region if the report is of one. NULL in an older dump. */
const json_t *report_rows(const struct dump *dump, const char *key);

/* The time of all ranks in the job or in that region, which shares are of. */
double report_whole_seconds(const struct dump *dump);

/* "1.20 s on 3", or "-" if the spread is not known. */
struct words words_for_most(const json_t *row, const char *figure);

/* The bytes of a call that has any, or "-". */
struct human human_bytes_per_call(const json_t *row);

/* The row's "name" or "path". */
struct words words_for_name(const json_t *row);

/* Its frames, or what stands in for them. */
struct words words_for_place(const json_t *site);

/* "in solve (cg.c:18) on rows". It does not name MPI_COMM_WORLD. */
struct words words_for_whereabouts(const json_t *site);

/* Says what a call site took. The first becomes the finding's "place". */
void finding_add_site(json_t *finding, const json_t *site);

/* Says what the section leaves out after its first `shown` rows, and what the dump does. */
void section_note_omissions(json_t *section, const struct dump *dump, const char *key,
                            size_t shown);

#endif
