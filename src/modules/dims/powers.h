/* Powers and roots without libm. */
#ifndef PVARIUM_MODULES_DIMS_POWERS_H
#define PVARIUM_MODULES_DIMS_POWERS_H

#include <float.h>
#include <stdint.h>
#include <sys/param.h>

/* A float's bits, read as an integer, are its binary logarithm in fixed point: exact at the powers
 * of two, and a straight line between them. */
enum {
    LOG_FRACTION_BITS = FLT_MANT_DIG - 1,
    LOG_BIAS = (FLT_MAX_EXP - 1) << LOG_FRACTION_BITS,
    LOG_LARGEST_SHORTFALL = (1 << LOG_FRACTION_BITS) / 1000 * 87 /* of that line, rounded up */
};

union float_bits {
    float value;
    int32_t bits;
};

static inline int32_t rough_log(float value)
{
    return (union float_bits){.value = value}.bits - LOG_BIAS;
}

static inline float rough_exp(int32_t log)
{
    return (union float_bits){.bits = log + LOG_BIAS}.value;
}

/* At least the root's whole part, and at most an eighth more than the root. */
static inline uint32_t root_or_more(uint32_t number, int degree)
{
    return (uint32_t)rough_exp((rough_log((float)number) + LOG_LARGEST_SHORTFALL) / degree);
}

/* factor * base^exponent, or some value past INT_MAX if it is larger. */
static inline uint64_t scaled_power(uint64_t factor, uint32_t base, int exponent)
{
    for (; exponent > 0; exponent--)
        factor = MIN(factor, UINT32_MAX) * base;
    return factor;
}

#endif
