#include "runtime/live/cvar_values.h"

#include "mpit/registry/labels.h"
#include "runtime/live/readings.h"

/* The host counts a new cvar before it has given it storage, so that waits for one refresh. */
static void read_cvar(struct cvar_values *values, int index)
{
    struct variable cvar;
    if (!catalog_describe(VARIABLE_CVAR, index, &cvar))
        return;
    bool is_pmpi = provider_is_pmpi(cvar.provider);
    bool is_safe = !is_pmpi || values->count == 0 || index < values->count;
    json_t *reading = is_safe ? reading_of_cvar(&cvar) : NULL;
    values->has_news |= readings_store(values->readings, cvar.name, reading);
    json_decref(reading);
    if (is_safe && index >= values->earlier_count)
        rangeset_add(is_pmpi ? &values->hosts : &values->published, index, index);
    variable_clear(&cvar);
}

void cvar_values_refresh(struct cvar_values *values, json_int_t pmpi_writes)
{
    int count = catalog_count(VARIABLE_CVAR);
    for (int index = 0; index < count; index++)
        if (index >= values->earlier_count ||
            (pmpi_writes != values->pmpi_writes && rangeset_contains(&values->hosts, index)) ||
            rangeset_contains(&values->published, index))
            read_cvar(values, index);
    values->earlier_count = values->count > 0 ? values->count : count;
    values->count = count;
    values->pmpi_writes = pmpi_writes;
}

void cvar_values_clear(struct cvar_values *values)
{
    json_decref(values->readings);
    rangeset_clear(&values->hosts);
    rangeset_clear(&values->published);
}
