/* A table whose groups are MPI functions, and whose names are those of item_put_site. */
#ifndef PVARIUM_MODULES_SITES_MERGE_H
#define PVARIUM_MODULES_SITES_MERGE_H

#include "profile/module_merge.h"

extern const struct module_merge sites_merge;

#endif
