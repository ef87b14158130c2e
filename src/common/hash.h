#ifndef PVARIUM_COMMON_HASH_H
#define PVARIUM_COMMON_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

/* A word at a time, since each rank hashes the descriptions of all variables. */
static inline uint64_t hash_add(uint64_t hash, const void *data, size_t size)
{
    const unsigned char *next = data;
    for (uint64_t word; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    while (size-- > 0)
        hash = hash_mix(hash, *next++);
    return hash;
}

/* The line of a cache of 2^bits in which a key stands. */
static inline uint32_t hash_line(uintptr_t key, int bits)
{
    return (uint32_t)key * 0x9e3779b9U >> (32 - bits);
}

#endif
