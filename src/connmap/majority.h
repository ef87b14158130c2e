/* What most hosts of a settled map do, and which links depart from that. Functions that return bool
 * fail for lack of memory. */
#ifndef PVARIUM_CONNMAP_MAJORITY_H
#define PVARIUM_CONNMAP_MAJORITY_H

#include "connmap/connmap.h"

/* Sets on_host and off_host to the methods of the most pairs. */
bool majority_find(struct connmap *map);

/* Each adds to `hosts`. `row` is that of host `from`, or of one of its ranks. */

/* Those that the row reaches by the majority's method. */
bool majority_add_usual(const struct connmap *map, int from, const struct connmap_row *row,
                        struct rangeset *hosts);

/* Those that the link reaches by another. Neither self nor an unused pair is an exception. */
bool majority_add_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                             struct rangeset *hosts);

/* Those exceptions that other ranks of host `from` reach by the majority's method. */
bool majority_add_mixed(const struct connmap *map, int from, const struct connmap_link *link,
                        struct rangeset *hosts);

#endif
