#ifndef PVARIUM_VIEWS_REPORT_DIFF_DIGEST_H
#define PVARIUM_VIEWS_REPORT_DIFF_DIGEST_H

#include "common/human.h"
#include "profile/dump/dump.h"

/* A new digest of what diff_of returned. Its tables hold the first rows only, unless `shows_all`.
 */
json_t *diff_digest(const json_t *diff, const struct dump *before, const struct dump *after,
                    bool shows_all);

/* "+12%", "x30" or "new". */
struct human human_change(double before, double after);

#endif
