#include "modules/dims/variables.h"

#include "common/array.h"
#include "common/text.h"
#include "mpit/registry/labels.h"
#include "record/record.h"

#include <stdatomic.h>

enum {
    SHOWN_DIMENSIONS = 8,
    GRIDS_SIZE = 256
};

IN_RECORD struct dims_variables dims_variables;

/* The first call in which the MPI library's grid was worse. */
static struct {
    atomic_flag is_claimed;
    atomic_bool is_written;
    char text[GRIDS_SIZE];
} unbalanced = {.is_claimed = ATOMIC_FLAG_INIT};

static int read_unbalanced(const struct pvarium_query *query, char *text)
{
    (void)query;
    text[0] = '\0';
    if (unbalanced.is_written)
        memcpy(text, unbalanced.text, sizeof unbalanced.text);
    return PVARIUM_OK;
}

static int size_of_unbalanced(const struct pvarium_query *query)
{
    (void)query;
    return GRIDS_SIZE;
}

struct grid_chosen {
    int nnodes, ndims, is_hosts;
    int dims[SHOWN_DIMENSIONS];
};

#define FIELD(member) PVARIUM_FIELD(struct grid_chosen, member)
static const struct pvarium_field grid_fields[] = {
    FIELD(nnodes),  FIELD(ndims),   FIELD(is_hosts), FIELD(dims[0]), FIELD(dims[1]), FIELD(dims[2]),
    FIELD(dims[3]), FIELD(dims[4]), FIELD(dims[5]),  FIELD(dims[6]), FIELD(dims[7])};

static const struct pvarium_item engine_names[] = {
    {"auto", DIMS_ENGINE_AUTO}, {"own", DIMS_ENGINE_OWN}, {"host", DIMS_ENGINE_HOST}};
static const struct pvarium_enum engines = PVARIUM_ENUM("pvarium_dims_engine", engine_names);

/* The first nine pvars are named and flagged as in an MPICH built with --enable-mpit-pvars=dims. */
#define COUNTER (PVARIUM_COUNTER | PVARIUM_NO_RESET)
static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("DIMS", "pvarium", "MPI_Dims_create and its search for a grid."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_fact", &dims_variables.factoring, NULL,
                   "Time that MPI_Dims_create spent finding prime factors."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_getdivs", &dims_variables.listing, NULL,
                   "Time that MPI_Dims_create spent listing divisors."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_sort", &dims_variables.sorting, NULL,
                   "Time that MPI_Dims_create spent ordering divisors."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_basefact", &dims_variables.guessing, NULL,
                   "Time that MPI_Dims_create spent on the first guess, which bounds its search."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_bal", &dims_variables.balancing, NULL,
                   "Time that MPI_Dims_create spent in its balancing search, dims_div included."),
    STOPWATCH_PVAR(PVARIUM_NO_RESET, "dims_div", &dims_variables.dividing, NULL,
                   "Time that the balancing search spent on divisibility tests."),
    PVARIUM_PVAR(COUNTER, "dims_optbalcalls", &dims_variables.steps, "calls",
                 "Calls of the recursive step of the balancing search."),
    PVARIUM_PVAR(COUNTER, "dims_npruned", &dims_variables.cuts, "branches",
                 "Branches that the balancing search cut off as unable to beat its best grid."),
    PVARIUM_PVAR(COUNTER, "dims_ndivmade", &dims_variables.divisions, "tests",
                 "Divisibility tests that the balancing search made."),
    PVARIUM_PVAR(COUNTER, "dims_calls", &dims_variables.calls, "calls",
                 "Calls of MPI_Dims_create, failed ones included."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "PVARIUM_DIMS_VERBOSE", &dims_variables.verbose, NULL,
                      "Trace MPI_Dims_create on standard error: factors, first guess, tries, cuts "
                      "and result. MPIR_CVAR_DIMS_VERBOSE switches it too."),
    PVARIUM_CVAR_ENUM(
        PVARIUM_SCOPE_ALL_EQ, "PVARIUM_DIMS_ENGINE", &dims_variables.engine, &engines, NULL,
        "Whose grid MPI_Dims_create returns: pvarium's (own), the MPI library's (host), "
        "or pvarium's on MPICH and the MPI library's on Open MPI (auto). pvarium's search "
        "runs either way. Must be equal on all ranks."),
    PVARIUM_EVENT(
        "dims_grid_chosen", &dims_variables.grid_chosen, grid_fields,
        "MPI_Dims_create is about to return a grid, which is the MPI library's if is_hosts is "
        "1. Its first 8 entries follow, with 0 past ndims."),

    PVARIUM_CATEGORY("pvarium_dims_host", "DIMS", "The MPI library's grids beside pvarium's."),
    PVARIUM_PVAR(
        COUNTER, "dims_host_unbalanced", &dims_variables.host_unbalanced, "calls",
        "Calls of MPI_Dims_create that returned the MPI library's grid though pvarium's was "
        "better balanced."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "dims_host_grids", read_unbalanced, size_of_unbalanced,
                          NULL, NULL,
                          "The MPI library's grid and pvarium's in the first of those calls, such "
                          "as 12x6 against 9x8."),
};

const struct pvarium_table dims_table = PVARIUM_TABLE(OWN_PROVIDER, rows);

static void print_grid(struct text *text, int ndims, const int *dims)
{
    for (int i = 0; i < ndims && i < SHOWN_DIMENSIONS; i++)
        text_append(text, "%s%d", i > 0 ? "x" : "", dims[i]);
    if (ndims > SHOWN_DIMENSIONS)
        text_append(text, "x...");
}

void dims_compare_with_pmpi(int ndims, const int *theirs, const int *ours)
{
    if (memcmp(theirs, ours, (size_t)ndims * sizeof *ours) == 0)
        return;
    pvarium_add(&dims_variables.host_unbalanced, 1);
    if (atomic_flag_test_and_set(&unbalanced.is_claimed))
        return;
    struct text text = TEXT_IN(unbalanced.text);
    print_grid(&text, ndims, theirs);
    text_append(&text, " against ");
    print_grid(&text, ndims, ours);
    unbalanced.is_written = true;
}

void dims_raise_grid_chosen(int nnodes, int ndims, const int *dims, bool is_hosts,
                            enum pvarium_safety safety)
{
    struct grid_chosen grid = {.nnodes = nnodes, .ndims = ndims, .is_hosts = is_hosts};
    for (int i = 0; i < ndims && i < ARRAY_LENGTH(grid.dims); i++)
        grid.dims[i] = dims[i];
    pvarium_raise(&dims_variables.grid_chosen, &grid, safety);
}
