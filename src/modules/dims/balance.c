/* Large primes get slots of their own. That leaves one or two slots for most numbers, and only
 * more than two need a search. */
#include "modules/dims/balance.h"

#include "modules/dims/grid_search.h"
#include "modules/dims/pair.h"
#include "modules/dims/powers.h"
#include "modules/dims/trace.h"
#include "modules/dims/variables.h"

/* A prime stands alone in the best grid if the other primes cannot make all other entries larger
 * than it. For if it shared its slot with a factor, moving that to an entry no larger than the
 * prime would leave the two at least as close. Fills the grid from its end. */
static void place_lone_primes(struct remainder *left, struct factors *grid)
{
    uint64_t began = stopwatch_begin(&dims_variables.guessing);
    int slots = left->slots, count = left->primes.count;
    uint32_t product = left->product;
    for (; slots > 1; count--) {
        uint32_t prime = left->primes.values[count - 1];
        if (scaled_power(prime, prime + 1, slots - 1) <= product)
            break;
        grid->values[--slots] = prime;
        product /= prime;
    }
    left->slots = slots;
    left->primes.count = count;
    left->product = product;
    stopwatch_end(&dims_variables.guessing, began);
    if (slots < grid->count)
        dims_trace(left->nodes, "alone", grid->values + slots, grid->count - slots);
}

/* Any of the first `slots` entries but the smallest may exceed a lone prime. */
static void merge_with_lone_primes(int slots, struct factors *grid)
{
    uint64_t began = stopwatch_begin(&dims_variables.sorting);
    for (int i = slots - 1; i > 0; i--)
        factors_insert(grid->values[i], grid->values + i, grid->count - slots);
    stopwatch_end(&dims_variables.sorting, began);
}

static void place_remainder(const struct remainder *left, struct factors *grid)
{
    if (left->slots == 1) {
        uint64_t began = stopwatch_begin(&dims_variables.balancing);
        grid->values[0] = left->product;
        stopwatch_end(&dims_variables.balancing, began);
        pvarium_add(&dims_variables.steps, 1);
    } else if (left->slots == 2) {
        grid->values[0] = pair_smaller_entry(left->product, &left->primes);
        factors_insert(left->product / grid->values[0], grid->values + 1, grid->count - 2);
        pvarium_add(&dims_variables.steps, 1);
    } else {
        search_entries(left, grid->values);
        merge_with_lone_primes(left->slots, grid);
    }
}

void dims_balance(uint32_t nodes, int slots, struct factors *grid)
{
    struct remainder left; /* not zeroed: that would slow a small grid */
    left.nodes = left.product = nodes;

    uint64_t began = stopwatch_begin(&dims_variables.factoring);
    factor_into_primes(nodes, &left.primes);
    stopwatch_end(&dims_variables.factoring, began);
    dims_trace(nodes, "factors", left.primes.values, left.primes.count);

    /* With a slot for each prime, joining two would add a 1 and could not lower the largest. */
    left.slots = grid->count = MIN(slots, left.primes.count);
    if (left.slots > 0) {
        left.largest_prime = left.primes.values[left.primes.count - 1];
        place_lone_primes(&left, grid);
        place_remainder(&left, grid);
    }
    dims_trace(nodes, "result", grid->values, grid->count);
}
