#include "dims/divisors.h"

void divisors_list(uint32_t number, const struct factors *primes, uint32_t lowest, uint32_t highest,
                   struct divisors *divisors)
{
    uint32_t *values = divisors->values;
    int count = 1, first_to_extend = 0;
    values[0] = 1;

    /* Large primes first: their products leave the range soonest, which keeps the list short. */
    for (int p = primes->count - 1; p >= 0; p--) {
        uint32_t prime = primes->values[p];
        /* A repeated prime extends only what its last use added. */
        if (p == primes->count - 1 || prime != primes->values[p + 1])
            first_to_extend = 0;
        int end = count;
        for (int i = first_to_extend; i < end; i++) {
            uint64_t product = (uint64_t)values[i] * prime;
            values[count] = (uint32_t)product;
            count += (product <= highest) & (product * product <= number);
        }
        first_to_extend = end;
    }

    divisors->count = 0;
    for (int i = 0; i < count; i++) {
        uint32_t divisor = values[i];
        values[divisors->count] = divisor;
        divisors->count += divisor >= lowest;
    }
}

/* By insertion: the lists are short, and qsort's calls cost more than all the rest of a search. */
void divisors_sort(uint32_t *values, int count)
{
    for (int i = 1; i < count; i++) {
        uint32_t value = values[i];
        int place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}
