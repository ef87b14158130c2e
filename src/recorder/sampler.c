#include "recorder/sampler.h"

#include "client/reading.h"
#include "recorder/tally.h"

#include <stdlib.h>

struct sampler {
    MPI_T_pvar_session session;
    int count;
    struct {
        bool started;
        struct watch watch;
    } pvars[]; /* by index */
};

/* The others tell a present state, and are best bound at the end, when their length is known. */
static bool builds_up(const struct variable *pvar)
{
    return pvar->var_class == MPI_T_PVAR_CLASS_COUNTER ||
           pvar->var_class == MPI_T_PVAR_CLASS_AGGREGATE ||
           pvar->var_class == MPI_T_PVAR_CLASS_TIMER ||
           pvar->var_class == MPI_T_PVAR_CLASS_HIGHWATERMARK ||
           pvar->var_class == MPI_T_PVAR_CLASS_LOWWATERMARK;
}

struct sampler *sampler_start(void)
{
    int count = catalog_count(VARIABLE_PVAR);
    struct sampler *sampler = calloc(1, sizeof *sampler + (size_t)count * sizeof *sampler->pvars);
    if (!sampler || PMPI_T_pvar_session_create(&sampler->session) != MPI_SUCCESS) {
        free(sampler);
        return NULL;
    }
    sampler->count = count;
    for (int index = 0; index < count; index++) {
        struct variable pvar;
        if (!catalog_describe(VARIABLE_PVAR, index, &pvar))
            continue;
        sampler->pvars[index].started = builds_up(&pvar);
        if (builds_up(&pvar))
            watch_start(&sampler->pvars[index].watch, sampler->session, &pvar);
        variable_clear(&pvar);
    }
    return sampler;
}

static json_t *read_pvar(struct sampler *sampler, const struct variable *pvar)
{
    if (pvar->index < sampler->count && sampler->pvars[pvar->index].started)
        return watch_finish(&sampler->pvars[pvar->index].watch);
    if (builds_up(pvar))
        return json_pack("{s:s}", "error", "it appeared after MPI_Init, so its start was missed");
    struct watch watch;
    watch_start(&watch, sampler->session, pvar);
    return watch_finish(&watch);
}

static void add_all(json_t **tally, struct sampler *sampler, enum variable_kind kind, int rank)
{
    for (int index = 0, count = catalog_count(kind); index < count; index++) {
        struct variable variable;
        if (!catalog_describe(kind, index, &variable))
            continue;
        bool is_pvar = kind == VARIABLE_PVAR;
        tally_add(tally, is_pvar ? "pvars" : "cvars", variable_to_json(&variable), rank,
                  is_pvar ? read_pvar(sampler, &variable) : reading_of_cvar(&variable));
        variable_clear(&variable);
    }
}

json_t *sampler_finish(struct sampler *sampler, int rank)
{
    if (!sampler)
        return NULL;
    json_t *tally = tally_for_one_rank();
    add_all(&tally, sampler, VARIABLE_PVAR, rank);
    add_all(&tally, sampler, VARIABLE_CVAR, rank);
    PMPI_T_pvar_session_free(&sampler->session);
    free(sampler);
    return tally;
}
