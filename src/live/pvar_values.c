#include "live/pvar_values.h"

#include "client/json_values.h"
#include "client/names.h"
#include "live/readings.h"
#include "recorder/function_names.h"
#include "recorder/tally.h"

struct round {
    struct pvar_values *values;
    json_t *callbacks; /* by key */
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
    return (struct pvar_values){.readings = readings_create(),
                                .caller = {.services = services, .work = call_libraries}};
}

static void store_error(struct pvar_values *values, const char *key, const char *reason)
{
    json_t *reading = json_pack("{s:s}", "error", reason);
    readings_store(values->readings, key, reading);
    json_decref(reading);
}

static void note_callback(struct round *round, const struct variable *pvar, const char *key)
{
    if (pvar->bind != MPI_T_BIND_NO_OBJECT) {
        store_error(round->values, key,
                    "its callback may call MPI, so it is read only in MPI_Finalize");
        return;
    }
    json_put(&round->callbacks, key,
             json_pack("{s:s, s:i}", "name", pvar->name, "class", pvar->var_class));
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

static void collect_called(struct pvar_values *values, unsigned milliseconds)
{
    json_t *readings = errand_collect(&values->caller, milliseconds), *reading;
    const char *key;
    json_object_foreach(readings, key, reading)
        readings_store(values->readings, key, reading);
    json_decref(readings);
}

void pvar_values_refresh(struct pvar_values *values, struct sampler *sampler, int ranks,
                         struct refresh refresh)
{
    struct round round = {values, json_object()};
    values->collectives = 0;
    values->caller.services->lock_recording();
    sampler_visit_pvars(
        sampler, ranks,
        (struct sampler_visitor){visit, &round, refresh.walks_ranks ? "" : "map_links"});
    values->caller.services->unlock_recording();
    collect_called(values, 0);
    if (!refresh.calls_libraries || json_object_size(round.callbacks) == 0)
        json_decref(round.callbacks);
    else if (errand_start(&values->caller, round.callbacks))
        collect_called(values, ERRAND_PATIENCE_MILLISECONDS);
}

json_t *pvar_values_find(const struct pvar_values *values, const char *var_class, const char *name)
{
    json_t *key = tally_key(var_class, name);
    json_t *value =
        json_object_get(json_object_get(values->readings, "values"), json_string_value(key));
    json_decref(key);
    return value;
}
