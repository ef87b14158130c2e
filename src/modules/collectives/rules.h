/* The file of PVARIUM_COLL_RULES, which names algorithms by size and by the shape of a
 * communicator. */
#ifndef PVARIUM_MODULES_COLLECTIVES_RULES_H
#define PVARIUM_MODULES_COLLECTIVES_RULES_H

#include "common/text.h"
#include "modules/collectives/names.h"

#include <stdint.h>

#define RULES_CVAR "PVARIUM_COLL_RULES"

enum {
    MOST_RULES = 256
};

struct bounds {
    int64_t least, most;
};

static inline bool bounds_hold(struct bounds bounds, int64_t number)
{
    return bounds.least <= number && number <= bounds.most;
}

struct rule {
    enum collective collective;
    enum algorithm algorithm;
    struct bounds ranks, nodes, bytes;
};

/* Zeroed is empty. The first rule that fits a call holds. */
struct rules {
    int count;
    struct rule items[MOST_RULES];
};

/* On failure the rules are empty, and `error` has the file, the line and the reason. */
bool rules_read(const char *path, struct rules *rules, struct text *error);

/* One line, without its end. */
void rule_print(const struct rule *rule, struct text *line);
#define RULES_HEAD "# collective  ranks    nodes    bytes                  algorithm"

#endif
