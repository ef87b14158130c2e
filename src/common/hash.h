#ifndef PVARIUM_COMMON_HASH_H
#define PVARIUM_COMMON_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a. */
static inline uint64_t hash_add(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
    return hash;
}

/* The line of a cache of 2^bits in which a key stands. */
static inline uint32_t hash_line(uintptr_t key, int bits)
{
    return (uint32_t)key * 0x9e3779b9U >> (32 - bits);
}

#endif
