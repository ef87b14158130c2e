/* Branch and bound. Entries are chosen from the smallest up, and each is tried from its largest
 * possible value down. Grids therefore turn up in the order of the tie rule, and only a strictly
 * smaller spread replaces the best. */
#include "modules/dims/grid_search.h"

#include "modules/dims/divisors.h"
#include "modules/dims/powers.h"
#include "modules/dims/trace.h"
#include "modules/dims/variables.h"

struct search {
    uint32_t nodes;
    int slots;
    uint32_t largest_prime;
    uint32_t spread_to_beat; /* exclusive */
    uint64_t steps, cuts, divisions;
    uint32_t *best;
    uint32_t chosen[DIMS_MOST_FACTORS];
    struct divisors candidates;
};

static uint32_t spread_of_best(const struct search *search)
{
    return MAX(search->best[search->slots - 1], search->largest_prime) - search->best[0];
}

/* Whether the entries after chosen[depth] can make up `rest` within the spread to beat. */
static bool can_win(const struct search *search, int depth, uint32_t rest)
{
    uint32_t ceiling = search->chosen[0] + search->spread_to_beat - 1;
    return ceiling >= search->largest_prime &&
           scaled_power(search->chosen[depth], ceiling, search->slots - depth - 1) >= rest;
}

/* Returns less than `lowest` if no candidate from there on is that small. */
static int last_up_to(const struct divisors *candidates, uint32_t limit, int lowest)
{
    /* This start is exact if the candidates are consecutive, and else too high. */
    int index = MIN(candidates->count - 1, lowest + (int)limit - candidates->values[lowest]);
    while (index >= lowest && candidates->values[index] > limit)
        index--;
    return index;
}

/* Scans down from `index`. Returns less than `lowest` if no candidate divides `rest`. */
static int next_dividing(struct search *search, uint32_t rest, int index, int lowest)
{
    uint64_t began = stopwatch_begin(&dims_variables.dividing);
    for (; index >= lowest; index--) {
        search->divisions++;
        if (rest % search->candidates.values[index] == 0)
            break;
    }
    stopwatch_end(&dims_variables.dividing, began);
    return index;
}

/* The step for the last slot, which has no choice. */
static void keep_as_best(struct search *search, uint32_t last)
{
    search->steps++;
    search->chosen[search->slots - 1] = last;
    for (int i = 0; i < search->slots; i++)
        search->best[i] = search->chosen[i];
    search->spread_to_beat = spread_of_best(search);
    dims_trace(search->nodes, "best so far", search->best, search->slots);
}

/* Fills the slots from `depth` on with a product of `rest`, using no candidate below `lowest`. */
static void balance_step(struct search *search, int depth, uint32_t rest, int lowest)
{
    search->steps++;
    int slots = search->slots - depth;
    int index = last_up_to(&search->candidates, root_or_more(rest, slots), lowest);

    for (; (index = next_dividing(search, rest, index, lowest)) >= lowest; index--) {
        uint32_t entry = search->chosen[depth] = search->candidates.values[index];
        if (scaled_power(entry, entry, slots - 1) > rest)
            continue; /* past the exact root */
        if (!can_win(search, depth, rest)) {
            /* Smaller candidates only leave more to the entries after them. */
            search->cuts++;
            dims_trace(search->nodes, "cut", search->chosen, depth + 1);
            return;
        }
        dims_trace(search->nodes, "try", search->chosen, depth + 1);
        if (slots == 2) {
            keep_as_best(search, rest / entry);
            return;
        }
        balance_step(search, depth + 1, rest / entry, index);
    }
}

/* Gives each prime, largest first, to the entry that is smallest so far. */
static void guess_entries(const struct factors *primes, int slots, uint32_t *entries)
{
    int unplaced = primes->count - slots;
    for (int i = 0; i < slots; i++)
        entries[i] = primes->values[unplaced + i];
    while (unplaced > 0)
        factors_insert(entries[0] * primes->values[--unplaced], entries, slots - 1);
}

/* Lists what a grid no worse than the guess may hold in all but its largest entry. Any grid
 * straddles the exact root, as the guess does, so it stays within one spread of the guess. */
static void list_candidates(struct search *search, const struct remainder *remainder)
{
    uint64_t began = stopwatch_begin(&dims_variables.listing);
    uint32_t spread = spread_of_best(search);
    uint32_t least_largest = MAX(search->best[0], search->largest_prime);
    uint32_t lowest = least_largest > spread ? least_largest - spread : 1;
    uint32_t second_largest = root_or_more(remainder->product / lowest, 2);
    uint32_t highest = MIN(search->best[search->slots - 1] + spread, second_largest);

    /* There may be 2^count divisors. A range with fewer numbers than that is tried whole. */
    const struct factors *primes = &remainder->primes;
    int width = (int)(highest - lowest + 1);
    bool is_narrow = width <= DIVISORS_CAPACITY && width >> primes->count == 0;
    if (is_narrow)
        divisors_list_range(lowest, width, &search->candidates);
    else
        divisors_list(remainder->product, primes->values, primes->count, lowest, highest,
                      &search->candidates);
    stopwatch_end(&dims_variables.listing, began);

    if (!is_narrow) {
        began = stopwatch_begin(&dims_variables.sorting);
        divisors_sort(&search->candidates);
        stopwatch_end(&dims_variables.sorting, began);
    }
}

void search_entries(const struct remainder *remainder, uint32_t *entries)
{
    struct search search; /* not zeroed: that would cost as much as a small search */
    search.nodes = remainder->nodes;
    search.slots = remainder->slots;
    search.largest_prime = remainder->largest_prime;
    search.steps = search.cuts = search.divisions = 0;
    search.best = entries;

    uint64_t began = stopwatch_begin(&dims_variables.guessing);
    guess_entries(&remainder->primes, search.slots, entries);
    stopwatch_end(&dims_variables.guessing, began);
    dims_trace(search.nodes, "first guess", entries, search.slots);
    search.spread_to_beat = spread_of_best(&search) + 1;

    list_candidates(&search, remainder);

    began = stopwatch_begin(&dims_variables.balancing);
    balance_step(&search, 0, remainder->product, 0);
    stopwatch_end(&dims_variables.balancing, began);

    pvarium_add(&dims_variables.steps, search.steps);
    pvarium_add(&dims_variables.cuts, search.cuts);
    pvarium_add(&dims_variables.divisions, search.divisions);
}
