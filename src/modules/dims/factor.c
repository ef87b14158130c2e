/* Trial division without dividing. Modulo a power of two, a multiple of an odd prime times the
 * prime's inverse is their quotient. */
#include "modules/dims/factor.h"

#include <endian.h>
#include <stdbool.h>
#include <string.h>

#include "prime_table.h"

/* The high half of the multiple of `prime` whose low half is `low`. */
static uint16_t high_half(uint16_t low, uint16_t prime, uint16_t inverse)
{
    uint16_t quotient = (uint16_t)((uint32_t)low * inverse);
    return (uint16_t)((uint32_t)quotient * prime >> 16);
}

/* Never wrongly false, and wrongly true only for a prime above 2^15. If the quotient is short, that
 * is below 2^16, the number must be that multiple. Else the prime must divide what is left of the
 * high half. It does so just when 2^16 * prime - left is the multiple that ends in -left. */
static bool may_divide(uint16_t prime, uint16_t inverse, uint32_t number, bool is_quotient_short)
{
    uint16_t high = (uint16_t)(number >> 16), taken = high_half((uint16_t)number, prime, inverse);
    if (is_quotient_short)
        return taken == high;
    int left = high + prime - taken;
    return high_half((uint16_t)-left, prime, inverse) == (uint16_t)(prime - 1);
}

/* A bit for each prime of the block that may divide the number. With 16-bit numbers in lanes, a
 * compiler tries eight primes in each instruction. */
__attribute__((always_inline)) static inline uint64_t
find_hits(const struct prime_block *block, uint32_t number, bool is_quotient_short)
{
    uint16_t lanes[PRIME_LANES];
#pragma GCC unroll 1
    for (int lane = 0; lane < PRIME_LANES; lane++) {
        uint16_t bits = 0;
#pragma GCC unroll PRIME_ROWS
        for (int row = PRIME_ROWS - 1; row >= 0; row--)
            bits = (uint16_t)(2 * bits + may_divide(block->primes[row][lane],
                                                    block->inverses[row][lane], number,
                                                    is_quotient_short));
        lanes[lane] = bits;
    }
    uint8_t bytes[PRIME_LANES];
    for (int lane = 0; lane < PRIME_LANES; lane++)
        bytes[lane] = (uint8_t)lanes[lane];
    uint64_t hits;
    memcpy(&hits, bytes, sizeof hits);
    return le64toh(hits);
}

/* Each of these three moves primes from `*odd` to `next`, and returns the place after them. */
static uint32_t *take_tabulated(uint32_t *odd, uint32_t *next)
{
    for (int i; (i = prime_table.least_of_odd[*odd / 2]) != UINT8_MAX;) {
        *next++ = prime_table.small[i].prime;
        *odd *= prime_table.small[i].inverse;
    }
    return next;
}

/* Stops once the table, which is quicker, can take over. */
static uint32_t *take_first_block(uint32_t *odd, uint32_t *next)
{
    for (uint64_t hits = find_hits(prime_table.blocks, *odd, false);
         hits != 0 && *odd >= TABULATED_BELOW;) {
        struct small_prime hit = prime_table.small[__builtin_ctzll(hits)];
        *next++ = hit.prime;
        *odd *= hit.inverse;
        uint32_t quotient = *odd * hit.inverse;
        bool divides_again = (uint64_t)quotient * hit.prime <= UINT32_MAX;
        hits &= hits - !divides_again;
    }
    return next;
}

/* Even for a large prime, this scan takes no longer than a primality test. */
static uint32_t *take_later_blocks(uint32_t *odd, uint32_t *next)
{
    for (const struct prime_block *block = prime_table.blocks + 1;; block++) {
        uint32_t least = block->primes[0][0];
        if (least * least > *odd)
            return next;
        uint64_t hits =
            *odd >> 16 < least ? find_hits(block, *odd, true) : find_hits(block, *odd, false);
        for (; hits != 0; hits &= hits - 1) {
            int i = __builtin_ctzll(hits);
            uint32_t prime = block->primes[i % PRIME_ROWS][i / PRIME_ROWS];
            for (; *odd % prime == 0; *odd /= prime)
                *next++ = prime;
        }
    }
}

void factor_into_primes(uint32_t number, struct factors *primes)
{
#pragma GCC unroll DIMS_FACTOR_CAPACITY
    for (int i = 0; i < DIMS_FACTOR_CAPACITY; i++)
        primes->values[i] = 2;
    int twos = __builtin_ctz(number);
    uint32_t odd = number >> twos, *next = primes->values + twos;

    if (odd >= TABULATED_BELOW)
        next = take_first_block(&odd, next);
    if (odd < TABULATED_BELOW)
        next = take_tabulated(&odd, next);
    else
        next = take_later_blocks(&odd, next);
    *next = odd;
    primes->count = (int)(next - primes->values) + (odd > 1);
}
