#include "recorder/dump_pvars.h"

#include "client/json_values.h"

const json_t *dump_find_pvar(const json_t *dump, const char *name)
{
    size_t index;
    const json_t *pvar;
    json_array_foreach(json_object_get(dump, "pvars"), index, pvar)
        if (strcmp(json_string_at(pvar, "name"), name) == 0)
            return pvar;
    return NULL;
}

double dump_pvar_figure(const json_t *pvar, const char *statistic)
{
    double figure = json_number_value(json_object_get(pvar, statistic));
    return strcmp(json_string_at(pvar, "unit"), "nanoseconds") == 0 ? figure / 1e9 : figure;
}
