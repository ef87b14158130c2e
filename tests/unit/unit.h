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

__attribute__((unused)) static unsigned short random_state[3] = {20, 26, 12};

static inline int random_below(int limit)
{
    return (int)(nrand48(random_state) % limit);
}

#endif
