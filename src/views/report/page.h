/* A report as one HTML file. Its scripts build the page from embedded JSON, and take all that came
 * from the dump as text. */
#ifndef PVARIUM_VIEWS_REPORT_PAGE_H
#define PVARIUM_VIEWS_REPORT_PAGE_H

#include "profile/dump/dump.h"

void page_print(const struct dump *dump, FILE *out);

#endif
