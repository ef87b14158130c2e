#include "modules/dims/outside/findings.h"
#include "common/array.h"
#include "modules/dims/balance.h"
#include "modules/dims/dims.h"
#include "modules/dims/shapes.h"
#include "profile/dump/connections.h"
#include "profile/dump/json_values.h"
#include "profile/dump/pvars.h"
#include "views/report/figures.h"
#include "views/report/stakes.h"
#include "views/report/time_shares.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    LOPSIDED_RATIO = 4, /* of the longest side to the shortest */
    BALANCED_RATIO = 2,
    MOST_RANKS_TO_DROP = 64
};

/* A better grid saves bytes, and neither messages nor waiting. So the bytes must take this share of
 * the time at a modest bandwidth, and even the rank that waits least must spend as much in MPI. */
static const double least_share_of_time = 0.05, bytes_per_second = 1e9,
                    bytes_per_second_by_tcp = 1e8;

struct grid {
    int ndims, dims[SHAPE_MOST_DIMENSIONS];
    int nodes;
};

/* It has no dimensions unless the text is such as "7x1". */
static struct grid parse_grid(const char *text)
{
    struct grid grid = {.nodes = 1};
    do {
        char *end = NULL;
        long side = isdigit((unsigned char)*text) ? strtol(text, &end, 10) : 0;
        if (side < 1 || side > INT_MAX / grid.nodes || grid.ndims == SHAPE_MOST_DIMENSIONS)
            return (struct grid){0};
        grid.dims[grid.ndims++] = (int)side;
        grid.nodes *= (int)side;
        text = end;
    } while (*text++ == 'x');
    return text[-1] == '\0' ? grid : (struct grid){0};
}

static struct grid without_flat_sides(struct grid grid)
{
    struct grid rest = {.nodes = grid.nodes};
    for (int i = 0; i < grid.ndims; i++)
        if (grid.dims[i] > 1)
            rest.dims[rest.ndims++] = grid.dims[i];
    return rest.ndims > 1 ? rest : grid;
}

static double ratio_of(struct grid grid, enum shape_source source)
{
    return shape_ratio(source, grid.ndims, grid.dims);
}

static struct grid best_grid(int nodes, int ndims)
{
    struct grid grid = {.ndims = ndims, .nodes = nodes};
    struct factors factors;
    dims_balance((uint32_t)nodes, ndims, &factors);
    dims_fill(&factors, ndims, grid.dims);
    return grid;
}

static struct words words_for_grid(struct grid grid)
{
    struct words words = {""};
    struct text text = TEXT_IN(words.text);
    for (int i = 0; i < grid.ndims; i++)
        text_append(&text, "%s%d", i > 0 ? " x " : "", grid.dims[i]);
    return words;
}

static struct grid worst_grid(const struct dump *dump, const char *name, enum shape_source source)
{
    const json_t *pvar = dump_own_pvar(dump, name);
    struct grid worst = {0};
    const json_t *value;
    for (size_t index = 0; (value = dump_pvar_value_at(pvar, index)); index++) {
        struct grid grid = parse_grid(json_is_string(value) ? json_string_value(value) : "");
        double ratio = ratio_of(grid, source);
        if (ratio >= LOPSIDED_RATIO && ratio > ratio_of(worst, source))
            worst = grid;
    }
    return worst;
}

static json_t *advise(struct grid grid, bool is_mpis_fault)
{
    struct grid best = best_grid(grid.nodes, grid.ndims);
    if (ratio_of(best, SHAPE_OF_DIMS_CREATE) < LOPSIDED_RATIO)
        return phrase("Use %s, which has less boundary to exchange, unless the problem has this "
                      "shape too.%s",
                      words_for_grid(best).text,
                      is_mpis_fault ? " Set PVARIUM_DIMS_ENGINE=own to get it." : "");
    for (int nodes = grid.nodes - 1; nodes > 1 && grid.nodes - nodes <= MOST_RANKS_TO_DROP;
         nodes--) {
        best = best_grid(nodes, grid.ndims);
        if (ratio_of(best, SHAPE_OF_DIMS_CREATE) <= BALANCED_RATIO)
            return phrase("Change the number of ranks, since %d has no balanced grid: %d gives %s.",
                          grid.nodes, nodes, words_for_grid(best).text);
    }
    return phrase("Change the number of ranks, since %d has no balanced grid. pvarium dims shows "
                  "the grid for any number.",
                  grid.nodes);
}

/* Their coordinates differ by at most one, around the ends too. */
static bool are_neighbours(struct grid grid, bool last_is_fastest, int a, int b)
{
    for (int i = 0; i < grid.ndims; i++) {
        int side = grid.dims[last_is_fastest ? grid.ndims - 1 - i : i];
        int apart = abs(a % side - b % side);
        if (apart > 1 && apart < side - 1)
            return false;
        a /= side, b /= side;
    }
    return true;
}

/* All bytes may be the grid's if the dump does not tell which ranks are neighbours. */
static double bytes_between_neighbours(const struct dump *dump, struct grid grid)
{
    if (grid.nodes != dump->ranks || dump->traffic.is_by_host)
        return figure_named(dump, "total_bytes_sent") + figure_named(dump, "total_bytes_put") +
               figure_named(dump, "total_bytes_got");
    double bytes = 0;
    for (int flow = 0; flow < FLOWS; flow++) {
        const struct dump_pairs *listed = &dump->traffic.flows[flow];
        ARRAY_FOR_EACH(pair, listed->pairs, listed->count)
            if (pair->from != pair->to && (are_neighbours(grid, true, pair->from, pair->to) ||
                                           are_neighbours(grid, false, pair->from, pair->to)))
                bytes += pair->bytes;
    }
    return bytes;
}

static double bytes_of_grid(const struct dump *dump, struct grid grid)
{
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    double bytes = bytes_between_neighbours(dump, grid);
    ARRAY_FOR_EACH(use, uses, count)
        bytes += strcasestr(use->name, "neighbor_") && use->bytes > 0 ? use->bytes : 0;
    free(uses);
    return grid.nodes <= dump->ranks ? bytes : 0;
}

/* NULL if the grid's traffic costs no real time. `seconds` gets a rank's. */
static json_t *describe_cost(const struct dump *dump, struct grid grid, double *seconds)
{
    struct time_shares shares = time_shares_of(dump);
    double bytes = bytes_of_grid(dump, grid), of_rank = shares.counted / dump->ranks;
    double least_in_mpi = MIN(dump_pvar_figure(shares.mpi_time, "min"), of_rank);
    double bandwidth = connections_use_tcp(dump->root) ? bytes_per_second_by_tcp : bytes_per_second;
    if (bytes / bandwidth <= least_share_of_time * shares.counted ||
        least_in_mpi <= least_share_of_time * of_rank)
        return NULL;
    *seconds = MIN(bytes / bandwidth / dump->ranks, least_in_mpi);
    return phrase("A rank sent its neighbours %s a second, and each spent at least %s of its time "
                  "in MPI.",
                  human_bytes(bytes / shares.counted).text,
                  human_share(least_in_mpi, of_rank).text);
}

/* Such as "12x6 against 9x8". */
static struct grid mpis_grid_in(const char *comparison)
{
    char first[sizeof(struct words)];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(comparison, " "), comparison);
    return parse_grid(first);
}

void find_lopsided_grid(const struct dump *dump, json_t *digest)
{
    struct grid chosen = worst_grid(dump, "grid_of_dims_create", SHAPE_OF_DIMS_CREATE);
    struct grid given = worst_grid(dump, "grid_of_cart_create", SHAPE_OF_CART_CREATE);
    const char *worse = dump_pvar_first_text(dump_own_pvar(dump, "dims_host_grids"));
    struct grid grid = given.ndims > 0 ? without_flat_sides(given) : chosen;
    struct grid at_fault = grid.ndims == 0 && worse ? mpis_grid_in(worse) : grid;
    double seconds = 0;
    json_t *cost = at_fault.ndims > 0 ? describe_cost(dump, at_fault, &seconds) : NULL;
    if (!cost)
        return;
    json_t *finding = digest_add_finding(
        digest, "lopsided-grid", phrase("The process grid is lopsided"),
        grid.ndims > 0 ? advise(grid, worse != NULL)
                       : phrase("Set PVARIUM_DIMS_ENGINE=own, which gives the better grid."));
    if (chosen.ndims > 0)
        finding_add_evidence(finding,
                             phrase("MPI_Dims_create chose %s.", words_for_grid(chosen).text));
    if (given.ndims > 0)
        finding_add_evidence(finding,
                             phrase("MPI_Cart_create was given %s.", words_for_grid(given).text));
    if (worse)
        finding_add_evidence(finding,
                             phrase("The MPI library's grid was worse than the best: %s.", worse));
    finding_add_evidence(finding, cost);
    stakes_claim(digest, finding, LOST_IN_TRANSFER, seconds);
}
