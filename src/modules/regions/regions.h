/* The functions behind pvarium_region_begin and pvarium_region_end. */
#ifndef PVARIUM_MODULES_REGIONS_REGIONS_H
#define PVARIUM_MODULES_REGIONS_REGIONS_H

#include <stdint.h>

void region_begin(const char *name);

/* It also ends any that were begun within that one and are still open. */
void region_end(const char *name);

/* The clock of regions: the nanoseconds of the job in which calls were counted. */
uint64_t region_now(void);

#endif
