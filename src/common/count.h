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

/* `bits` or a word that other threads may be changing. */
ALWAYS_INLINE unsigned or_word(unsigned bits, const unsigned *word)
{
#ifdef __x86_64__
    /* Compilers keep an atomic load apart, which takes an instruction and a register. */
    __asm__("orl %1, %0" : "+r"(bits) : "m"(*word));
    return bits;
#else
    return bits | pvarium_load(word);
#endif
}

#endif
