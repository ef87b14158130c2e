/* cmocka with the headers that it needs first, and seeded random numbers. */
#ifndef PVARIUM_TESTS_UNIT_H
#define PVARIUM_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static inline int random_below(int limit)
{
    static unsigned short seed[3] = {20, 26, 12};
    return (int)(nrand48(seed) % limit);
}

#endif
