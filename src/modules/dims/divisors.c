#include "modules/dims/divisors.h"

enum {
    DIVISORS_BATCH = 32 /* a loop of fixed length is vectorised, and its end is predicted */
};

_Static_assert(DIVISORS_CAPACITY % DIVISORS_BATCH == 0, "the last batch must fit");

void divisors_list(uint32_t number, const uint32_t *primes, int prime_count, uint32_t lowest,
                   uint32_t highest, struct divisors *divisors)
{
    uint16_t *values = divisors->values;
    int count = 1, first_to_extend = 0;
    values[0] = 1;

    /* Large primes first: their products leave the range soonest, which keeps the list short. */
    for (int p = prime_count - 1; p >= 0; p--) {
        uint32_t prime = primes[p];
        /* A repeated prime extends only what its last use added. */
        if (p == prime_count - 1 || prime != primes[p + 1])
            first_to_extend = 0;
        int end = count;
        for (int i = first_to_extend; i < end; i++) {
            uint64_t product = (uint64_t)values[i] * prime;
            values[count] = (uint16_t)product;
            count += (product <= highest) & (product * product <= number);
        }
        first_to_extend = end;
    }

    divisors->count = 0;
    for (int i = 0; i < count; i++) {
        uint16_t divisor = values[i];
        values[divisors->count] = divisor;
        divisors->count += divisor >= lowest;
    }
}

void divisors_list_range(uint32_t lowest, int count, struct divisors *divisors)
{
    divisors->count = count;
    for (int first = 0; first < count; first += DIVISORS_BATCH)
        for (int i = 0; i < DIVISORS_BATCH; i++)
            divisors->values[first + i] = (uint16_t)((int)lowest + first + i);
}

/* By insertion: the lists are short, and qsort's calls cost more than all the rest of a search. */
void divisors_sort(struct divisors *divisors)
{
    uint16_t *values = divisors->values;
    for (int i = 1; i < divisors->count; i++) {
        uint16_t value = values[i];
        int place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}
