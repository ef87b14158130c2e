#include "dims/factor.h"

#include "dims/inverse.h"

#include <stdbool.h>

#include "prime_table.h"

enum {
    /* Most composites give way to the primes below this index, and below that size the rest of
     * the scan is quicker than a primality test. */
    PRIMES_BEFORE_TEST = 3 * PRIME_BLOCK,
    SMALLEST_TESTED = 1 << 22,
    WITNESSES = 3
};

/* Multiplying by the inverse maps each multiple of a prime to its quotient, and all else higher. */
static bool prime_divides(int index, uint32_t number)
{
    return number * prime_inverse[index] <= prime_largest_quotient[index];
}

static bool is_worth_trying(int index, uint32_t number)
{
    return (uint32_t)odd_prime[index] * odd_prime[index] <= number;
}

struct montgomery {
    uint32_t modulus, negated_inverse;
};

static uint32_t multiply(struct montgomery ring, uint32_t a, uint32_t b)
{
    uint64_t product = (uint64_t)a * b;
    uint32_t multiple = (uint32_t)product * ring.negated_inverse;
    uint32_t reduced = (uint32_t)((product + (uint64_t)multiple * ring.modulus) >> 32);
    return reduced >= ring.modulus ? reduced - ring.modulus : reduced;
}

/* Miller-Rabin. The witnesses 2, 7 and 61 decide every odd number from 63 to 2^32. */
static bool is_prime(uint32_t odd)
{
    static const uint64_t witness[WITNESSES] = {2, 7, 61};
    struct montgomery ring = {odd, -inverse_modulo_2_32(odd)};
    uint32_t one = -odd % odd, minus_one = odd - one;

    int twos = __builtin_ctz(odd - 1);
    uint32_t square[WITNESSES], power[WITNESSES];
    for (int w = 0; w < WITNESSES; w++) {
        square[w] = (uint32_t)(witness[w] * one % odd);
        power[w] = one;
    }
    for (uint32_t exponent = (odd - 1) >> twos; exponent > 0; exponent >>= 1) {
        for (int w = 0; w < WITNESSES; w++) {
            power[w] = multiply(ring, power[w], exponent & 1 ? square[w] : one);
            square[w] = multiply(ring, square[w], square[w]);
        }
    }
    for (int w = 0; w < WITNESSES; w++) {
        if (power[w] == one)
            continue;
        for (int i = 1; i < twos && power[w] != minus_one; i++)
            power[w] = multiply(ring, power[w], power[w]);
        if (power[w] != minus_one)
            return false;
    }
    return true;
}

/* Returns what is left of the number. */
static uint32_t divide_out(int index, uint32_t number, struct factors *primes)
{
    primes->values[primes->count++] = odd_prime[index];
    return number * prime_inverse[index];
}

/* Collects the hits first, since a branch per prime would often be mispredicted. */
static uint32_t divide_out_block(int first, uint32_t number, struct factors *primes)
{
    static const uint32_t bit[PRIME_BLOCK] = {1 << 0,  1 << 1,  1 << 2,  1 << 3, 1 << 4,  1 << 5,
                                              1 << 6,  1 << 7,  1 << 8,  1 << 9, 1 << 10, 1 << 11,
                                              1 << 12, 1 << 13, 1 << 14, 1 << 15};
    uint32_t hits = 0;
    for (int i = 0; i < PRIME_BLOCK; i++)
        hits |= bit[i] & -(uint32_t)prime_divides(first + i, number);
    while (hits != 0) {
        int i = first + __builtin_ctz(hits);
        number = divide_out(i, number, primes);
        hits &= hits - !prime_divides(i, number);
    }
    return number;
}

void factor_into_primes(uint32_t number, struct factors *primes)
{
    for (int i = 0; i < DIMS_MOST_FACTORS; i++)
        primes->values[i] = 2;
    primes->count = __builtin_ctz(number);
    number >>= primes->count;

    for (int first = 0; number >= TABULATED_BELOW && is_worth_trying(first, number);
         first += PRIME_BLOCK) {
        if (first == PRIMES_BEFORE_TEST && number >= SMALLEST_TESTED && is_prime(number))
            break;
        number = divide_out_block(first, number, primes);
    }
    if (number < TABULATED_BELOW)
        for (int i; (i = least_prime_of_odd[number / 2]) != UINT8_MAX;)
            number = divide_out(i, number, primes);
    if (number > 1)
        primes->values[primes->count++] = number;
}
