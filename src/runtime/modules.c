#include "runtime/modules.h"

#include "common/clock.h"
#include "record/record.h"

#define MODULE_WITH_PART MODULE
#define MODULE(name) extern const struct module name##_module;
#include "modules/list.def"
#undef MODULE

const struct named_module modules[] = {
#define MODULE(name) {#name, &name##_module},
#include "modules/list.def"
    {0}};

void modules_start_clock(void)
{
    record_start_clock();
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->start_clock)
            each->module->start_clock();
}

void modules_stop_clock(void)
{
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->stop_clock)
            each->module->stop_clock();
    record_head.ending = clock_nanoseconds();
}
