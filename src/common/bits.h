/* A double as a word, and back. */
#ifndef PVARIUM_COMMON_BITS_H
#define PVARIUM_COMMON_BITS_H

#include <stdint.h>
#include <string.h>

static inline double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
