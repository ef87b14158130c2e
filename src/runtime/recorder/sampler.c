#include "runtime/recorder/sampler.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "common/json_values.h"
#include "mpit/client/names.h"
#include "mpit/client/reading.h"
#include "mpit/registry/labels.h"
#include "profile/document/function_names.h"
#include "profile/document/statistics.h"
#include "profile/document/tally.h"

#include <string.h>

enum {
    MOST_RANKS_FOR_BULK = 32
};

struct sample {
    struct variable variable;
    bool is_taken, is_watched;
    struct watch watch;
    json_t *kept;    /* its reading when its library last withdrew a table */
    json_t *earlier; /* what it had built up before it was published again */
};

struct sampler {
    MPI_T_pvar_session session;
    int ranks;
    bool is_past_rank_limit;
    struct samples {
        struct sample *items; /* by index */
        int count;
    } of_kind[VARIABLE_CVAR + 1];
};

/* The statistic that joins two stretches of a pvar that builds up. The others tell a present state,
 * and are best bound at the end, when their length is known. */
static const char *builds_up_as(const struct variable *variable)
{
    int var_class = variable->var_class;
    if (variable->kind != VARIABLE_PVAR)
        return NULL;
    if (var_class == MPI_T_PVAR_CLASS_COUNTER || var_class == MPI_T_PVAR_CLASS_AGGREGATE ||
        var_class == MPI_T_PVAR_CLASS_TIMER)
        return "sum";
    if (var_class == MPI_T_PVAR_CLASS_HIGHWATERMARK)
        return "max";
    return var_class == MPI_T_PVAR_CLASS_LOWWATERMARK ? "min" : NULL;
}

static bool has_value(const json_t *reading)
{
    return json_object_get(reading, "value") != NULL;
}

/* Takes both readings over. */
static json_t *joined(const struct variable *pvar, json_t *earlier, json_t *later)
{
    if (!earlier || !has_value(later)) {
        json_decref(earlier);
        return later;
    }
    struct statistics both = {0};
    json_t *statistics = statistics_add(&both, json_object_get(earlier, "value"), 1) &&
                                 statistics_add(&both, json_object_get(later, "value"), 1)
                             ? json_object()
                             : NULL;
    statistics_put(&statistics, &both);
    json_t *reading = json_pack("{s:O}", "value", json_object_get(statistics, builds_up_as(pvar)));
    json_decref(statistics);
    statistics_clear(&both);
    json_decref(earlier);
    json_decref(later);
    return reading;
}

static bool is_pmpi(const struct sample *sample)
{
    return provider_is_pmpi(sample->variable.provider);
}

/* These grow with the job on each rank, and the dump has their content under keys of its own. */
static bool is_too_bulky(const struct sampler *sampler, const struct variable *variable)
{
    return sampler->ranks > MOST_RANKS_FOR_BULK && provider_is_own(variable->provider) &&
           (text_begins_with(variable->name, "peer_") || strcmp(variable->name, "comm_list") == 0 ||
            strcmp(variable->name, "map_methods") == 0);
}

/* With an element for each rank, a handle of each would cost every rank the size of the job. */
static void watch_unless_too_long(const struct sampler *sampler, const struct variable *pvar,
                                  struct watch *watch)
{
    watch_start(watch, sampler->session, pvar);
    if (sampler->is_past_rank_limit && pvar->bind == MPI_T_BIND_MPI_COMM && watch->count > 1 &&
        watch->count >= sampler->ranks && !provider_is_own(pvar->provider))
        watch_give_up(watch, "it has an element for each rank, of more than " RANK_LIMIT_CVAR);
}

/* A callback is left for the end, when it gives its whole total. */
static void start_watch(const struct sampler *sampler, struct sample *sample)
{
    watch_unless_too_long(sampler, &sample->variable, &sample->watch);
    sample->is_watched = !reading_is_deferred(sample->watch.failure);
    if (!sample->is_watched)
        watch_end(&sample->watch);
}

/* The host says nothing when it adds a pvar, so after the start its own are not watched. */
static void add_new(struct sampler *sampler, enum variable_kind kind, bool is_start)
{
    struct samples *samples = &sampler->of_kind[kind];
    for (int count = catalog_count(kind); samples->count < count; samples->count++) {
        struct sample *grown = array_grow(samples->items, samples->count, sizeof *grown);
        if (!grown)
            return;
        samples->items = grown;
        struct sample *sample = &grown[samples->count];
        *sample = (struct sample){0};
        sample->is_taken = catalog_describe(kind, samples->count, &sample->variable);
        if (sample->is_taken && is_too_bulky(sampler, &sample->variable)) {
            variable_clear(&sample->variable);
            sample->is_taken = false;
        }
        if (sample->is_taken && builds_up_as(&sample->variable) && (is_start || !is_pmpi(sample)))
            start_watch(sampler, sample);
    }
}

struct sampler *sampler_start(void)
{
    struct sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler || PMPI_T_pvar_session_create(&sampler->session) != MPI_SUCCESS) {
        free(sampler);
        return NULL;
    }
    PMPI_Comm_size(MPI_COMM_WORLD, &sampler->ranks);
    sampler->is_past_rank_limit =
        sampler->ranks > integer_of_cvar(RANK_LIMIT_CVAR, DEFAULT_RANK_LIMIT);
    add_new(sampler, VARIABLE_PVAR, true);
    return sampler;
}

static json_t *read_now(const struct sampler *sampler, const struct sample *sample)
{
    if (sample->variable.kind == VARIABLE_CVAR)
        return reading_of_cvar(&sample->variable);
    if (sample->is_watched)
        return watch_read(&sample->watch);
    if (builds_up_as(&sample->variable) && is_pmpi(sample))
        return json_pack("{s:s}", "error", "it appeared after MPI_Init, so its start was missed");
    struct watch watch;
    watch_unless_too_long(sampler, &sample->variable, &watch);
    json_t *reading = watch_read(&watch);
    watch_end(&watch);
    return reading;
}

static void restart_if_gone(const struct sampler *sampler, struct sample *sample)
{
    json_t *reading = watch_read(&sample->watch);
    if (reading_is_gone(reading)) {
        if (sample->kept)
            sample->earlier = joined(&sample->variable, sample->earlier, sample->kept);
        sample->kept = NULL;
        watch_end(&sample->watch);
        start_watch(sampler, sample);
    }
    json_decref(reading);
}

void sampler_catch_up(struct sampler *sampler)
{
    const struct samples *pvars = &sampler->of_kind[VARIABLE_PVAR];
    for (struct sample *pvar = pvars->items; pvar < pvars->items + pvars->count; pvar++)
        if (pvar->is_watched && (pvar->kept || pvar->watch.failure) && !is_pmpi(pvar))
            restart_if_gone(sampler, pvar);
    add_new(sampler, VARIABLE_PVAR, false);
}

void sampler_keep_values(struct sampler *sampler, const char *provider)
{
    for (enum variable_kind kind = VARIABLE_PVAR; kind <= VARIABLE_CVAR; kind++) {
        add_new(sampler, kind, false);
        for (int i = 0; i < sampler->of_kind[kind].count; i++) {
            struct sample *sample = &sampler->of_kind[kind].items[i];
            if (!sample->is_taken || strcmp(sample->variable.provider, provider) != 0)
                continue;
            json_t *reading = read_now(sampler, sample), *unwanted = reading;
            if (!reading_is_gone(reading)) {
                unwanted = sample->kept;
                sample->kept = reading;
            }
            json_decref(unwanted);
        }
    }
}

/* With what it built up, or last held, before its library was withdrawn. */
static json_t *whole_reading(const struct sampler *sampler, const struct sample *sample)
{
    json_t *reading = read_now(sampler, sample), *earlier = json_incref(sample->earlier);
    if (!reading_is_gone(reading) || (!sample->kept && !earlier))
        return joined(&sample->variable, earlier, reading);
    json_decref(reading);
    return sample->kept ? joined(&sample->variable, earlier, json_incref(sample->kept)) : earlier;
}

void sampler_visit_pvars(struct sampler *sampler, struct sampler_visitor visitor)
{
    add_new(sampler, VARIABLE_PVAR, false);
    const struct samples *pvars = &sampler->of_kind[VARIABLE_PVAR];
    for (const struct sample *pvar = pvars->items; pvar < pvars->items + pvars->count; pvar++) {
        if (!pvar->is_taken || strcmp(pvar->variable.name, visitor.left_out) == 0)
            continue;
        json_t *reading = whole_reading(sampler, pvar);
        visitor.visit(&pvar->variable, reading, visitor.context);
        json_decref(reading);
    }
}

bool sampler_is_idle_figure(const struct variable *variable, const json_t *reading)
{
    return is_dumped_only_if_used(variable->provider, variable->name) && has_value(reading) &&
           json_number_at(reading, "value") == 0;
}

/* What was gone before the job began is left out, as are the many that Open MPI drops. */
static void add_reading(json_t **tally, const struct variable *variable, json_t *reading,
                        struct sampling sampling)
{
    if (reading_is_gone(reading))
        json_decref(reading);
    else if (!sampling.keeps_zeros && sampler_is_idle_figure(variable, reading))
        tally_add_idle(tally, name_of_class(variable->var_class), variable->name, reading);
    else
        tally_add(tally, variable->kind == VARIABLE_PVAR ? TALLY_PVARS : TALLY_CVARS,
                  variable_to_json(variable), sampling.rank, reading);
}

static void add_to_tally(json_t **tally, const struct sampler *sampler, struct sample *sample,
                         struct sampling sampling)
{
    add_reading(tally, &sample->variable, whole_reading(sampler, sample), sampling);
    if (sample->is_watched)
        watch_end(&sample->watch);
    json_decref(sample->kept);
    json_decref(sample->earlier);
    variable_clear(&sample->variable);
}

json_t *sampler_finish(struct sampler *sampler, struct sampling sampling)
{
    if (!sampler)
        return NULL;
    json_t *tally = tally_for_one_rank();
    for (enum variable_kind kind = VARIABLE_PVAR; kind <= VARIABLE_CVAR; kind++) {
        add_new(sampler, kind, false);
        const struct samples *samples = &sampler->of_kind[kind];
        for (int i = 0; i < samples->count; i++)
            if (samples->items[i].is_taken)
                add_to_tally(&tally, sampler, &samples->items[i], sampling);
        free(samples->items);
    }
    PMPI_T_pvar_session_free(&sampler->session);
    free(sampler);
    return tally;
}
