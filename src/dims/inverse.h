#ifndef PVARIUM_DIMS_INVERSE_H
#define PVARIUM_DIMS_INVERSE_H

#include <stdint.h>

/* Newton's iteration doubles the correct low bits, from 3. */
static inline uint32_t inverse_modulo_2_32(uint32_t odd)
{
    uint32_t inverse = odd;
    for (int i = 0; i < 4; i++)
        inverse *= 2 - odd * inverse;
    return inverse;
}

#endif
