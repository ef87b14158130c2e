/* The list of modules, as the job sees it. */
#ifndef PVARIUM_RUNTIME_MODULES_H
#define PVARIUM_RUNTIME_MODULES_H

#include "modules/module.h"

/* It ends with one that has no name. */
extern const struct named_module {
    const char *name;
    const struct module *module;
} modules[];

/* For the job's time, and all that is measured against it. */
void modules_start_clock(void);
void modules_stop_clock(void);

#endif
