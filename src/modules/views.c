/* The list of modules, as the dump and its views see it. */
#include "profile/dump/module_view.h"

#define MODULE_WITH_PART MODULE
#define MODULE(name) extern const struct module_view name##_view;
#include "modules/list.def"
#undef MODULE

const struct module_view *const module_views[] = {
#define MODULE(name) &name##_view,
#include "modules/list.def"
    NULL};
