/* What most hosts of a settled map do, and which links depart from that. Functions that return bool
 * fail for lack of memory. */
#ifndef PVARIUM_PROFILE_CONNMAP_MAJORITY_H
#define PVARIUM_PROFILE_CONNMAP_MAJORITY_H

#include "profile/connmap/connmap.h"

/* Sets on_host and off_host to the methods of the most pairs. */
bool majority_find(struct connmap *map);

/* Adds those that the link of host `from` reaches by another method than the majority's. Neither
 * self nor an unused pair is an exception. */
bool majority_add_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                             struct rangeset *hosts);

/* The same, in brief: whether `from` itself is among them, and how many others. */
bool majority_count_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                               bool *is_within, size_t *others);

/* Adds those exceptions that other ranks of host `from` reach by the majority's method. */
bool majority_add_mixed(const struct connmap *map, int from, const struct connmap_link *link,
                        struct rangeset *hosts);

#endif
