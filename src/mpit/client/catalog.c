#include "mpit/client/catalog.h"

#include "common/choices.h"
#include "common/json_values.h"
#include "mpit/client/names.h"
#include "mpit/registry/labels.h"

#include <stdlib.h>
#include <string.h>

int catalog_count(enum variable_kind kind)
{
    int count = 0;
    if (kind == VARIABLE_PVAR)
        PMPI_T_pvar_get_num(&count);
    else
        PMPI_T_cvar_get_num(&count);
    return count;
}

static bool get_info(struct variable *v, int *name_size, int *description_size)
{
    MPI_Datatype datatype = MPI_DATATYPE_NULL;
    int status =
        v->kind == VARIABLE_PVAR
            ? PMPI_T_pvar_get_info(v->index, v->name, name_size, NULL, &v->var_class, &datatype,
                                   &v->enumtype, v->description, description_size, &v->bind, NULL,
                                   &v->continuous, NULL)
            : PMPI_T_cvar_get_info(v->index, v->name, name_size, NULL, &datatype, &v->enumtype,
                                   v->description, description_size, &v->bind, &v->scope);
    v->type = datatype_find(datatype);
    return status == MPI_SUCCESS;
}

/* Ends `text` at the label, and returns what follows that, or NULL. */
static char *cut_at(char *text, const char *label)
{
    char *found = strstr(text, label);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(label);
}

static void take_labels(struct variable *variable)
{
    /* The only unit that the standard fixes. */
    bool is_seconds = variable->kind == VARIABLE_PVAR &&
                      variable->var_class == MPI_T_PVAR_CLASS_TIMER && variable->type &&
                      variable->type->form == FORM_DOUBLE;
    variable->unit = is_seconds ? "seconds" : "unknown";
    variable->provider = PROVIDER_OF_MPI;

    char *labels = cut_at(variable->description, LABEL_PROVIDER);
    if (!labels)
        return;
    cut_at(labels, LABEL_END);
    const char *unit = cut_at(labels, LABEL_UNIT);
    variable->provider = labels;
    if (unit)
        variable->unit = unit;
}

bool catalog_describe(enum variable_kind kind, int index, struct variable *variable)
{
    *variable = (struct variable){.kind = kind, .index = index};
    int name_size = 0, description_size = 0;
    if (!get_info(variable, &name_size, &description_size))
        return false;
    variable->name = calloc((size_t)name_size + 1, 1);
    variable->description = calloc((size_t)description_size + 1, 1);
    if (!variable->name || !variable->description ||
        !get_info(variable, &name_size, &description_size)) {
        variable_clear(variable);
        return false;
    }
    take_labels(variable);
    return true;
}

bool catalog_find_cvar(const char *name, struct variable *variable)
{
    int index;
    return PMPI_T_cvar_get_index(name, &index) == MPI_SUCCESS &&
           catalog_describe(VARIABLE_CVAR, index, variable);
}

void variable_clear(struct variable *variable)
{
    free(variable->name);
    free(variable->description);
}

json_t *variable_to_json(const struct variable *variable)
{
    json_t *json = json_object();
    json_put(&json, "name", json_from_bytes(variable->name));
    if (variable->kind == VARIABLE_PVAR) {
        json_put(&json, "class", json_string(name_of_class(variable->var_class)));
        json_put(&json, "unit", json_from_bytes(variable->unit));
    } else {
        json_put(&json, "scope", json_string(name_of_scope(variable->scope)));
    }
    json_put(&json, "type", json_string(variable->type ? variable->type->name : "unknown"));
    json_put(&json, "bind", json_string(name_of_binding(variable->bind)));
    json_put(&json, "provider", json_from_bytes(variable->provider));
    json_put(&json, "description", json_from_bytes(variable->description));
    return json;
}

json_t *variable_choices(const struct variable *variable)
{
    int count = 0;
    if (variable->enumtype == MPI_T_ENUM_NULL ||
        PMPI_T_enum_get_info(variable->enumtype, &count, NULL, NULL) != MPI_SUCCESS)
        return NULL;
    json_t *choices = json_object();
    for (int i = 0; i < count; i++) {
        char name[256];
        int value, size = sizeof name;
        if (PMPI_T_enum_get_item(variable->enumtype, i, &value, name, &size) != MPI_SUCCESS)
            continue;
        json_t *key = json_from_bytes(name);
        json_put(&choices, json_string_value(key), json_integer(value));
        json_decref(key);
    }
    return choices;
}

json_t *variable_to_json_with_choices(const struct variable *variable)
{
    json_t *json = variable_to_json(variable), *choices = variable_choices(variable);
    if (choices)
        json_put(&json, "choices", choices);
    return json;
}

bool variable_is_boolean(const struct variable *variable, const json_t *choices)
{
    return (variable->type && variable->type->form == FORM_BOOLEAN) || choices_are_boolean(choices);
}
