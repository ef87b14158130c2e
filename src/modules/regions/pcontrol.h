/* Regions as IPM marks them: MPI_Pcontrol(1, "name") and MPI_Pcontrol(-1, "name"). */
#ifndef PVARIUM_MODULES_REGIONS_PCONTROL_H
#define PVARIUM_MODULES_REGIONS_PCONTROL_H

#include <stdarg.h>
#include <stdbool.h>

enum {
    PCONTROL_SWITCH,
    PCONTROL_REGIONS
};

/* The cvar PVARIUM_PCONTROL. */
extern int pcontrol_meaning;

bool pcontrol_marks_regions(void);

/* Unless it marks regions, it takes no argument. */
void pcontrol_mark_region(int level, va_list arguments);

#endif
