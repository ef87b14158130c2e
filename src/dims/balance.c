/* Branch and bound. Entries are chosen from the smallest up, and each is tried from its largest
 * possible value down. Grids therefore turn up in the order of the tie rule, and only a strictly
 * smaller spread replaces the best. */
#include "dims/balance.h"

#include "dims/divisors.h"
#include "dims/trace.h"
#include "dims/variables.h"

#include <sys/param.h>

struct search {
    uint32_t nodes;
    int slots;
    uint32_t largest_prime;  /* the largest entry is at least this */
    uint32_t spread_to_beat; /* exclusive */
    bool verbose;
    uint64_t steps, cuts, divisions;
    struct factors *best;
    uint32_t chosen[DIMS_MOST_FACTORS];
    struct divisors candidates;
};

static void trace(const struct search *search, const char *what, const uint32_t *values, int count)
{
    if (search->verbose)
        dims_trace(search->nodes, what, values, count);
}

/* factor * base^exponent, or some value past 32 bits if it is larger. */
static uint64_t scaled_power(uint64_t factor, uint32_t base, int exponent)
{
    for (; exponent > 0 && factor <= UINT32_MAX; exponent--)
        factor *= base;
    return factor;
}

/* Whether `slots` entries, none below `entry`, can multiply to as little as `rest`. */
static bool leaves_room(const struct search *search, uint32_t entry, uint32_t rest, int slots)
{
    return scaled_power(MAX(entry, search->largest_prime), entry, slots - 1) <= rest;
}

/* Whether the entries after chosen[depth] can make up `rest` within the spread to beat. */
static bool can_win(const struct search *search, int depth, uint32_t rest)
{
    uint32_t ceiling = search->chosen[0] + search->spread_to_beat - 1;
    return ceiling >= search->largest_prime &&
           scaled_power(search->chosen[depth], ceiling, search->slots - depth - 1) >= rest;
}

/* Scans down from `index`. Returns lowest - 1 if no candidate divides `rest`. */
static int next_dividing(struct search *search, uint32_t rest, int index, int lowest)
{
    uint64_t began = pvarium_timer_begin(&dims_variables.dividing);
    for (; index >= lowest; index--) {
        search->divisions++;
        if (rest % search->candidates.values[index] == 0)
            break;
    }
    pvarium_timer_end(&dims_variables.dividing, began);
    return index;
}

static void keep_as_best(struct search *search)
{
    for (int i = 0; i < search->slots; i++)
        search->best->values[i] = search->chosen[i];
    search->spread_to_beat = search->chosen[search->slots - 1] - search->chosen[0];
    trace(search, "best so far", search->chosen, search->slots);
}

/* Fills the slots from `depth` on with a product of `rest`, using no candidate below `lowest`. */
static void balance_step(struct search *search, int depth, uint32_t rest, int lowest)
{
    search->steps++;
    int slots = search->slots - depth;
    if (slots == 1) {
        search->chosen[depth] = rest;
        keep_as_best(search);
        return;
    }

    const struct divisors *candidates = &search->candidates;
    int end = lowest;
    while (end < candidates->count && leaves_room(search, candidates->values[end], rest, slots))
        end++;

    for (int index = end; index > lowest;) {
        index = next_dividing(search, rest, index - 1, lowest);
        if (index < lowest)
            return;
        search->chosen[depth] = candidates->values[index];
        if (!can_win(search, depth, rest)) {
            /* Smaller candidates only leave more to the entries after them. */
            search->cuts++;
            trace(search, "cut", search->chosen, depth + 1);
            return;
        }
        trace(search, "try", search->chosen, depth + 1);
        balance_step(search, depth + 1, rest / search->chosen[depth], index);
    }
}

/* Gives each prime, largest first, to the entry that is smallest so far. */
static void guess_grid(const struct factors *primes, int slots, struct factors *grid)
{
    int unplaced = primes->count - slots;
    grid->count = slots;
    for (int i = 0; i < slots; i++)
        grid->values[i] = primes->values[unplaced + i];
    while (unplaced > 0) {
        uint32_t grown = grid->values[0] * primes->values[--unplaced];
        int place = 0;
        for (; place + 1 < slots && grid->values[place + 1] < grown; place++)
            grid->values[place] = grid->values[place + 1];
        grid->values[place] = grown;
    }
}

/* True for most numbers: each prime has a slot, or the largest stands alone against the rest. */
static bool is_guess_unbeatable(const struct search *search, const struct factors *primes)
{
    return search->slots == primes->count ||
           (search->slots == 2 && search->best->values[1] == search->largest_prime);
}

/* Lists what a grid no worse than the guess may hold in all but its largest entry. Any grid
 * straddles the exact root, as the guess does, so it stays within one spread of the guess. */
static void list_candidates(struct search *search, const struct factors *primes)
{
    uint32_t smallest = search->best->values[0], largest = search->best->values[search->slots - 1];
    uint32_t spread = largest - smallest;

    uint64_t began = pvarium_timer_begin(&dims_variables.listing);
    if (is_guess_unbeatable(search, primes)) {
        /* No tie is possible either, so the first step finds its one candidate cut. */
        search->spread_to_beat = spread;
        search->candidates.values[0] = smallest;
        search->candidates.count = 1;
    } else {
        uint32_t least_largest = MAX(smallest, search->largest_prime);
        uint32_t lowest = least_largest > spread ? least_largest - spread : 1;
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): it is a prime */
        uint32_t highest = MIN(largest + spread, search->nodes / search->largest_prime);
        search->spread_to_beat = spread + 1;
        divisors_list(search->nodes, primes, lowest, highest, &search->candidates);
    }
    pvarium_timer_end(&dims_variables.listing, began);

    began = pvarium_timer_begin(&dims_variables.sorting);
    divisors_sort(search->candidates.values, search->candidates.count);
    pvarium_timer_end(&dims_variables.sorting, began);
}

static void search_grid(struct search *search, const struct factors *primes)
{
    search->largest_prime = primes->values[primes->count - 1];
    search->steps = search->cuts = search->divisions = 0;

    uint64_t began = pvarium_timer_begin(&dims_variables.guessing);
    guess_grid(primes, search->slots, search->best);
    pvarium_timer_end(&dims_variables.guessing, began);
    trace(search, "first guess", search->best->values, search->slots);

    list_candidates(search, primes);

    began = pvarium_timer_begin(&dims_variables.balancing);
    balance_step(search, 0, search->nodes, 0);
    pvarium_timer_end(&dims_variables.balancing, began);

    pvarium_add(&dims_variables.steps, search->steps);
    pvarium_add(&dims_variables.cuts, search->cuts);
    pvarium_add(&dims_variables.divisions, search->divisions);
}

void dims_balance(uint32_t nodes, int slots, struct factors *grid)
{
    struct search search; /* not zeroed: that would cost as much as a small search */
    search.nodes = nodes;
    search.verbose = pvarium_load(&dims_variables.verbose);
    search.best = grid;

    struct factors primes;
    uint64_t began = pvarium_timer_begin(&dims_variables.factoring);
    factor_into_primes(nodes, &primes);
    pvarium_timer_end(&dims_variables.factoring, began);
    trace(&search, "factors", primes.values, primes.count);

    /* With a slot for each prime, joining two would add a 1 and could not lower the largest. */
    search.slots = MIN(slots, primes.count);
    grid->count = 0;
    if (search.slots > 0)
        search_grid(&search, &primes);
    trace(&search, "result", grid->values, grid->count);
}
