/* The list of modules, as the merge sees it. */
#include "profile/module_merge.h"

#define MODULE(name)
#define MODULE_WITH_PART(name) extern const struct module_merge name##_merge;
#include "modules/list.def"
#undef MODULE_WITH_PART

const struct module_merge *const module_merges[MOST_MERGES + 1] = {
#define MODULE_WITH_PART(name) &name##_merge,
#include "modules/list.def"
};
