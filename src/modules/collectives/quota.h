/* How many of something scarce this process holds for collectives. Thread-safe. */
#ifndef PVARIUM_MODULES_COLLECTIVES_QUOTA_H
#define PVARIUM_MODULES_COLLECTIVES_QUOTA_H

#include <stdatomic.h>
#include <stdbool.h>

struct quota {
    atomic_int left;
};

static inline void quota_give_back(struct quota *quota)
{
    quota->left++;
}

static inline bool quota_take(struct quota *quota)
{
    if (quota->left-- > 0)
        return true;
    quota_give_back(quota);
    return false;
}

#endif
