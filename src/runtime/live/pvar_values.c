#include "runtime/live/pvar_values.h"

#include "common/json_values.h"
#include "mpit/client/names.h"
#include "profile/document/function_names.h"
#include "profile/document/tally.h"
#include "runtime/live/readings.h"

struct round {
    struct pvar_values *values;
    json_t *callbacks[PVAR_CALLERS]; /* by key, or NULL */
};

static json_t *call_libraries(const json_t *callbacks)
{
    json_t *readings = json_object();
    const char *key;
    const json_t *pvar;
    json_object_foreach((json_t *)callbacks, key, pvar)
        json_put(
            &readings, key,
            reading_of_pvar(json_string_at(pvar, "name"), (int)json_integer_at(pvar, "class")));
    return readings;
}

struct pvar_values pvar_values_prepare(const struct provider_services *services)
{
    struct pvar_values values = {
        .readings = readings_create(), .services = services, .caller_by_provider = json_object()};
    for (int i = 0; i < PVAR_CALLERS; i++)
        values.callers[i] = (struct errand){.services = services, .work = call_libraries};
    return values;
}

static void store_error(struct pvar_values *values, const char *key, const char *reason)
{
    json_t *reading = json_pack("{s:s}", "error", reason);
    readings_store(values->readings, key, reading);
    json_decref(reading);
}

static size_t caller_of(struct pvar_values *values, const char *provider)
{
    json_t *callers = values->caller_by_provider;
    if (!json_object_get(callers, provider))
        json_object_set_new(callers, provider, json_integer((json_int_t)json_object_size(callers)));
    return (size_t)json_integer_at(callers, provider) % PVAR_CALLERS;
}

static void note_callback(struct round *round, const struct variable *pvar, const char *key)
{
    if (pvar->bind != MPI_T_BIND_NO_OBJECT) {
        store_error(round->values, key,
                    "its callback may call MPI, so it is read only in MPI_Finalize");
        return;
    }
    json_t **callbacks = &round->callbacks[caller_of(round->values, pvar->provider)];
    if (!*callbacks)
        *callbacks = json_object();
    json_put(callbacks, key, json_pack("{s:s, s:i}", "name", pvar->name, "class", pvar->var_class));
    if (!json_object_get(json_object_get(round->values->readings, "values"), key))
        store_error(round->values, key, "its callback has not answered yet");
}

static void visit(const struct variable *pvar, json_t *reading, void *context)
{
    struct round *round = context;
    if (sampler_is_idle_figure(pvar, reading))
        return;
    if (counts_algorithm(pvar->provider, pvar->name))
        round->values->collectives += json_number_at(reading, "value");
    json_t *key = tally_key(name_of_class(pvar->var_class), pvar->name);
    if (key && reading_is_deferred(reading))
        note_callback(round, pvar, json_string_value(key));
    else if (key)
        readings_store(round->values->readings, json_string_value(key), reading);
    json_decref(key);
}

static void collect_called(struct pvar_values *values, struct errand *caller, unsigned milliseconds)
{
    json_t *readings = errand_collect(caller, milliseconds), *reading;
    const char *key;
    json_object_foreach(readings, key, reading)
        readings_store(values->readings, key, reading);
    json_decref(readings);
}

void pvar_values_refresh(struct pvar_values *values, struct sampler *sampler,
                         struct refresh refresh)
{
    struct round round = {.values = values};
    values->collectives = 0;
    values->services->lock_recording();
    sampler_visit_pvars(
        sampler, (struct sampler_visitor){visit, &round, refresh.walks_ranks ? "" : "map_links"});
    values->services->unlock_recording();
    for (int i = 0; i < PVAR_CALLERS; i++) {
        collect_called(values, &values->callers[i], 0);
        if (!refresh.calls_libraries)
            json_decref(round.callbacks[i]);
        else if (errand_start(&values->callers[i], round.callbacks[i]))
            collect_called(values, &values->callers[i], ERRAND_PATIENCE_MILLISECONDS);
    }
}

bool pvar_values_end_errands(struct pvar_values *values)
{
    bool have_ended = true;
    for (int i = 0; i < PVAR_CALLERS; i++)
        have_ended &= errand_end(&values->callers[i]);
    return have_ended;
}

void pvar_values_clear(struct pvar_values *values)
{
    json_decref(values->readings);
    json_decref(values->caller_by_provider);
}

json_t *pvar_values_find(const struct pvar_values *values, const char *var_class, const char *name)
{
    json_t *key = tally_key(var_class, name);
    json_t *value =
        json_object_get(json_object_get(values->readings, "values"), json_string_value(key));
    json_decref(key);
    return value;
}
