#include "mpit/values/translation.h"

#include "mpit/registry/labels.h"
#include "mpit/values/env_lists.h"
#include "mpit/values/names.h"

#include <string.h>

enum {
    LABELLED_SIZE = 8192 /* more than the registry takes */
};

/* Ends `text` at the label, and returns what follows that, or NULL. */
static char *cut_at(char *text, const char *label)
{
    char *found = strstr(text, label);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(label);
}

static void take_labels(struct variable *variable, char room[LABELLED_SIZE])
{
    size_t length = strlen(variable->description);
    char *labels = length < LABELLED_SIZE
                       ? cut_at(memcpy(room, variable->description, length + 1), LABEL_PROVIDER)
                       : NULL;
    if (!labels)
        return;
    cut_at(labels, LABEL_END);
    const char *unit = cut_at(labels, LABEL_UNIT);
    variable->description = room;
    variable->provider = labels;
    variable->unit = unit ? unit : variable->unit;
}

void translate_variable(struct buffer *buffer, const struct mpit_info *info,
                        struct variable variable)
{
    /* The only unit that the standard fixes. */
    bool is_seconds = !info->is_cvar && info->var_class == MPI_T_PVAR_CLASS_TIMER && info->type &&
                      info->type->form == FORM_DOUBLE;
    variable.name = info->name;
    variable.var_class = info->is_cvar ? "" : name_of_class(info->var_class);
    variable.scope = info->is_cvar ? name_of_scope(info->scope) : "";
    variable.type = info->type ? info->type->name : "unknown";
    variable.bind = name_of_binding(info->bind);
    variable.provider = PROVIDER_OF_MPI;
    variable.unit = is_seconds ? "seconds" : "unknown";
    variable.description = info->description;
    char room[LABELLED_SIZE];
    take_labels(&variable, room);

    size_t beginning = variable_begin(buffer, &variable);
    for (int i = 0; info->choices && i < info->choices->count; i++) {
        buffer_put_string(buffer, info->choices->items[i].name);
        buffer_put_int(buffer, info->choices->items[i].value);
    }
    buffer_end_bytes(buffer, beginning);
}

bool translate_if_unreachable(struct buffer *reading, const struct mpit_info *info, bool has_world)
{
    if (info->type &&
        (info->bind == MPI_T_BIND_NO_OBJECT || (info->bind == MPI_T_BIND_MPI_COMM && has_world)))
        return false;
    char reason[64];
    text_append(&TEXT_IN(reason), "it needs an object to bind to: %s", name_of_binding(info->bind));
    reading_put_text(reading, FORM_ERROR,
                     info->type ? reason : "its datatype is not one that MPI_T allows");
    return true;
}

void translate_failure(struct buffer *reading, const char *function, int code)
{
    char reason[128];
    text_append(&TEXT_IN(reason), "%s returned %s (%d)", function, name_of_error(code), code);
    if (code == MPI_T_ERR_INVALID_INDEX || code == MPI_T_ERR_INVALID_HANDLE)
        reading_put_absent(reading);
    else
        reading_put_text(reading, FORM_ERROR, reason);
}

void translate_pvar(struct buffer *reading, const struct datatype *type, const void *values,
                    int count)
{
    if (type->form == FORM_STRING) {
        reading_put_text(reading, FORM_STRING, values);
        return;
    }
    reading_put_head(reading, type->form, count);
    for (int i = 0; i < count; i++)
        reading_put_element(reading, datatype_widen(type, values, i));
}

static void drop_secrets(const char *name, char *text, const char *delimiter)
{
    /* The list of a tune file's -x options has no other delimiter. */
    if (!delimiter || !*delimiter || strstr(name, "_internal"))
        delimiter = ";";
    if (env_list_is_named(name))
        env_list_drop_values(text, *delimiter);
    else
        env_list_drop_known_values(text);
}

static bool are_boolean(const struct choices *choices)
{
    int found = 0;
    for (int i = 0; choices->count == 2 && i < 2; i++)
        found += strcmp(choices->items[i].name, "false") == 0 ||
                 strcmp(choices->items[i].name, "true") == 0;
    return found == 2;
}

void translate_cvar(struct buffer *reading, const struct mpit_info *info, void *values, int count,
                    const char *delimiter)
{
    enum form form = info->type->form;
    if (form == FORM_STRING && strchr(values, '='))
        drop_secrets(info->name, values, delimiter);
    bool may_have_name =
        info->choices && count == 1 && (form == FORM_SIGNED || form == FORM_UNSIGNED);
    const struct pvarium_item *choice =
        may_have_name ? choices_find(info->choices, (int64_t)datatype_widen(info->type, values, 0))
                      : NULL;
    if (!choice)
        translate_pvar(reading, info->type, values, count);
    else if (are_boolean(info->choices))
        reading_put_bits(reading, FORM_BOOLEAN, choice->value != 0);
    else
        reading_put_text(reading, FORM_STRING, choice->name);
}
