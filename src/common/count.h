#ifndef PVARIUM_COMMON_COUNT_H
#define PVARIUM_COMMON_COUNT_H

#include "common/compiler.h"
#include "include/pvarium.h"

#include <stdbool.h>

/* Adds to a number that tools may be reading. Only threads that call MPI at the same time pay for a
 * locked instruction, which would wait for the stores of the message that has just been sent. */
ALWAYS_INLINE void count_add(bool is_concurrent, uint64_t *total, uint64_t amount)
{
    if (is_concurrent) {
        pvarium_add(total, amount);
        return;
    }
#ifdef __x86_64__
    /* Compilers make three instructions of the portable form. */
    __asm__("addq %1, %0" : "+m"(*total) : "er"(amount));
#else
    pvarium_store(total, pvarium_load(total) + amount);
#endif
}

/* These take a word that other threads may be changing. Compilers keep an atomic load apart, which
 * costs an instruction and a register. */
#ifdef __x86_64__
#define WORD_TEST(name, condition, operator)                                                       \
    ALWAYS_INLINE bool name(uint64_t value, const uint64_t *word)                                  \
    {                                                                                              \
        bool holds;                                                                                \
        __asm__("cmpq %2, %1" : "=@cc" condition(holds) : "r"(value), "m"(*word));                 \
        return holds;                                                                              \
    }
#else
#define WORD_TEST(name, condition, operator)                                                       \
    ALWAYS_INLINE bool name(uint64_t value, const uint64_t *word)                                  \
    {                                                                                              \
        return value operator pvarium_load(word);                                                  \
    }
#endif
WORD_TEST(word_is_reached, "ae", >=)
WORD_TEST(word_differs, "ne", !=)

ALWAYS_INLINE unsigned or_word(unsigned bits, const unsigned *word)
{
#ifdef __x86_64__
    __asm__("orl %1, %0" : "+r"(bits) : "m"(*word));
    return bits;
#else
    return bits | pvarium_load(word);
#endif
}

#endif
