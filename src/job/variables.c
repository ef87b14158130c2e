#include "job/variables.h"

#include "dims/variables.h"
#include "registry/cvar.h"
#include "registry/registry.h"
#include "transport/map.h"

#include <limits.h>

static char output[PATH_MAX];
static _Atomic int quiet;
static struct counter failed_dumps;

static const struct pvar pvars[] = {
    PVAR_COUNTER(
        "dump_failures", &failed_dumps, "dumps",
        "Dumps that could not be written to PVARIUM_OUTPUT. Only rank 0 knows of a failed write."),
};

static const struct cvar cvars[] = {
    {.name = "PVARIUM_OUTPUT",
     .description =
         "File that rank 0 writes the dump to in MPI_Finalize, or - for standard output. "
         "Empty for no dump. It needs pvarium on every rank. Must be equal on all ranks, "
         "and set before MPI_Init.",
     .scope = CVAR_EQUAL_ON_ALL_RANKS,
     .fixed_by_init = true,
     .string = output,
     .string_size = sizeof output},
    {.name = "PVARIUM_QUIET",
     .description = "Leave out the summary that rank 0 prints on standard error after a dump.",
     .choices = &boolean_choices,
     .number = &quiet},
};

static const struct category top_category = {.name = "pvarium",
                                             .description = "The variables that pvarium adds.",
                                             CATEGORY_PVARS(pvars),
                                             CATEGORY_CVARS(cvars)};

void job_publish_variables(void)
{
    static const struct category *const categories[] = {&top_category, &dims_category,
                                                        &map_category};
    registry_publish(categories, ARRAY_LENGTH(categories));
    cvar_load_environment();
}

bool job_wants_dump(void)
{
    return output[0] != '\0';
}

void job_count_failed_dump(void)
{
    counter_add(&failed_dumps, 1);
}
