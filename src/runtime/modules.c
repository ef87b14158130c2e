#include "runtime/modules.h"

#define MODULE_WITH_PART MODULE
#define MODULE(name) extern const struct module name##_module;
#include "modules/list.def"
#undef MODULE

const struct named_module modules[] = {
#define MODULE(name) {#name, &name##_module},
#include "modules/list.def"
    {0}};
