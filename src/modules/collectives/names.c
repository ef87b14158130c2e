#include "modules/collectives/names.h"

#define BIT_OF(name, NAME, ...) | 1U << ALGORITHM_##NAME
#define NAMES(function, name, NAME, OWN, ...)                                                      \
    {#function, #name, "PVARIUM_" #NAME "_ALGORITHM", 1U << ALGORITHM_HOST OWN(BIT_OF, )},
const struct collective_names collective_names[COLLECTIVES] = {EACH_COLLECTIVE(NAMES, )};

#define NAME_OF(name, NAME, ...) [ALGORITHM_##NAME] = #name,
const char *const algorithm_names[ALGORITHMS] = {
    NAME_OF(host, HOST) NAME_OF(root_node_first, ROOT_NODE_FIRST) OWN_REDUCTIONS_TO_ALL(NAME_OF, )};
