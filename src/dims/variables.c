#include "dims/variables.h"

struct dims_variables dims_variables;

/* The first nine names are those of an MPICH built with --enable-mpit-pvars=dims. */
static const struct pvar pvars[] = {
    PVAR_TIMER("dims_fact", &dims_variables.factoring,
               "Time that MPI_Dims_create spent finding prime factors."),
    PVAR_TIMER("dims_getdivs", &dims_variables.listing,
               "Time that MPI_Dims_create spent listing divisors."),
    PVAR_TIMER("dims_sort", &dims_variables.sorting,
               "Time that MPI_Dims_create spent ordering divisors."),
    PVAR_TIMER("dims_basefact", &dims_variables.guessing,
               "Time that MPI_Dims_create spent on the first guess, which bounds its search."),
    PVAR_TIMER("dims_bal", &dims_variables.balancing,
               "Time that MPI_Dims_create spent in its balancing search, dims_div included."),
    PVAR_TIMER("dims_div", &dims_variables.dividing,
               "Time that the balancing search spent on divisibility tests."),
    PVAR_COUNTER("dims_optbalcalls", &dims_variables.steps, "calls",
                 "Calls of the recursive step of the balancing search."),
    PVAR_COUNTER("dims_npruned", &dims_variables.cuts, "branches",
                 "Branches that the balancing search cut off as unable to beat its best grid."),
    PVAR_COUNTER("dims_ndivmade", &dims_variables.divisions, "tests",
                 "Divisibility tests that the balancing search made."),
    PVAR_COUNTER("dims_calls", &dims_variables.calls, "calls",
                 "Calls of MPI_Dims_create, failed ones included."),
};

static const char *const engine_names[] = {
    [DIMS_ENGINE_AUTO] = "auto", [DIMS_ENGINE_OWN] = "own", [DIMS_ENGINE_HOST] = "host"};
static const struct choices engines = {"pvarium_dims_engine", engine_names,
                                       ARRAY_LENGTH(engine_names)};

static const struct cvar cvars[] = {
    {.name = "PVARIUM_DIMS_VERBOSE",
     .description = "Trace MPI_Dims_create on standard error: factors, first guess, tries, cuts "
                    "and result. MPIR_CVAR_DIMS_VERBOSE switches it too.",
     .follows = {"MPICH_DIMS_VERBOSE", "MPIR_PARAM_DIMS_VERBOSE", "MPIR_CVAR_DIMS_VERBOSE"},
     .choices = &boolean_choices,
     .number = &dims_variables.verbose},
    {.name = "PVARIUM_DIMS_ENGINE",
     .description = "Whose grid MPI_Dims_create returns: pvarium's (own), the host MPI's (host), "
                    "or pvarium's on MPICH and the host's on Open MPI (auto). pvarium's search "
                    "runs either way. Must be equal on all ranks.",
     .scope = CVAR_EQUAL_ON_ALL_RANKS,
     .choices = &engines,
     .number = &dims_variables.engine},
};

const struct category dims_category = {.name = "DIMS",
                                       .description = "MPI_Dims_create and its search for a grid.",
                                       CATEGORY_PVARS(pvars),
                                       CATEGORY_CVARS(cvars)};
