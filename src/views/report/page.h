/* A report as one HTML file. Its scripts build the page from embedded JSON, and take all that came
 * from the dump as text. */
#ifndef PVARIUM_VIEWS_REPORT_PAGE_H
#define PVARIUM_VIEWS_REPORT_PAGE_H

#include "profile/dump/dump.h"

json_t *page_data_of(const struct dump *dump, bool shows_all);

/* Takes that over. A digest with a "title" gives a page of just its sections. */
void page_print(json_t *data, FILE *out);

#endif
