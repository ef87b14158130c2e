#include "mpit/client/reading.h"

#include "common/json_values.h"
#include "mpit/client/env_lists.h"
#include "mpit/client/names.h"

#include <stdlib.h>
#include <string.h>

#define GONE "it has been withdrawn"
#define DEFERRED "its callback was not there in MPI_Finalize, the only place where it is called"

static json_t *failed_call(const char *function, int code)
{
    /* The client's own indices and handles were good once. */
    if (code == MPI_T_ERR_INVALID_INDEX || code == MPI_T_ERR_INVALID_HANDLE)
        return json_pack("{s:s}", "error", GONE);
    if (code == MPI_T_ERR_CANNOT_INIT)
        return json_pack("{s:s}", "error", DEFERRED);
    return json_pack("{s:o}", "error",
                     json_sprintf("%s returned %s (%d)", function, name_of_error(code), code));
}

bool reading_is_gone(const json_t *reading)
{
    return strcmp(json_string_at(reading, "error"), GONE) == 0;
}

bool reading_is_deferred(const json_t *reading)
{
    return strcmp(json_string_at(reading, "error"), DEFERRED) == 0;
}

/* No client reads after its end. MPI_Finalized may be true before that, while a session is open. */
static bool has_world(void)
{
    int initialized;
    PMPI_Initialized(&initialized);
    return initialized;
}

static bool is_reachable(const struct variable *variable)
{
    return variable->type && (variable->bind == MPI_T_BIND_NO_OBJECT ||
                              (variable->bind == MPI_T_BIND_MPI_COMM && has_world()));
}

static json_t *unreachable(const struct variable *variable)
{
    if (!variable->type)
        return json_pack("{s:s}", "error", "its datatype is not one that MPI_T allows");
    return json_pack("{s:s+}", "error",
                     "it needs an object to bind to: ", name_of_binding(variable->bind));
}

/* One element more than `count`, so that a string always ends. */
static void *buffer_for(const struct datatype *type, int count)
{
    return count >= 0 ? calloc((size_t)count + 1, type->size) : NULL;
}

/* Takes `number` over. NULL when out of memory. */
static json_t *with_choice_named(const struct variable *cvar, json_t *number)
{
    if (!json_is_integer(number) || cvar->enumtype == MPI_T_ENUM_NULL)
        return number;
    json_t *choices = variable_choices(cvar), *choice;
    const char *name;
    json_object_foreach(choices, name, choice)
        if (json_equal(choice, number))
            break;
    json_t *named = NULL;
    if (name && variable_is_boolean(cvar, choices))
        named = json_boolean(json_integer_value(number));
    else if (choices)
        named = name ? json_string(name) : json_incref(number);
    json_decref(choices);
    json_decref(number);
    return named;
}

/* Returns the buffer, or NULL with an error reading in `failure`. */
static void *read_cvar(const struct variable *cvar, int *count, json_t **failure)
{
    if (!is_reachable(cvar)) {
        *failure = unreachable(cvar);
        return NULL;
    }
    MPI_T_cvar_handle handle;
    int status = PMPI_T_cvar_handle_alloc(cvar->index, &(MPI_Comm){MPI_COMM_WORLD}, &handle, count);
    if (status != MPI_SUCCESS) {
        *failure = failed_call("MPI_T_cvar_handle_alloc", status);
        return NULL;
    }
    void *buffer = buffer_for(cvar->type, *count);
    status = buffer ? PMPI_T_cvar_read(handle, buffer) : MPI_T_ERR_MEMORY;
    PMPI_T_cvar_handle_free(&handle);
    if (status == MPI_SUCCESS)
        return buffer;
    free(buffer);
    *failure = failed_call("MPI_T_cvar_read", status);
    return NULL;
}

static void drop_secrets(const struct variable *cvar, char *text)
{
    if (!env_list_is_named(cvar->name)) {
        env_list_drop_known_values(text);
        return;
    }
    /* The list of a tune file's -x options has no other delimiter. */
    char *delimiter =
        strstr(cvar->name, "_internal") ? NULL : raw_value_of_cvar("mca_base_env_list_delimiter");
    env_list_drop_values(text, *(delimiter && *delimiter ? delimiter : ";"));
    free(delimiter);
}

json_t *reading_of_cvar(const struct variable *cvar)
{
    int count = 0;
    json_t *failure = NULL;
    void *buffer = read_cvar(cvar, &count, &failure);
    if (!buffer)
        return failure;
    if (cvar->type->form == FORM_STRING && strchr(buffer, '='))
        drop_secrets(cvar, buffer);
    json_t *value = datatype_decode(cvar->type, buffer, count, true);
    free(buffer);
    return json_pack("{s:o}", "value", with_choice_named(cvar, value));
}

void *raw_value_of_cvar(const char *name)
{
    struct variable cvar;
    if (!catalog_find_cvar(name, &cvar))
        return NULL;
    json_t *failure = NULL;
    void *buffer = read_cvar(&cvar, &(int){0}, &failure);
    json_decref(failure);
    variable_clear(&cvar);
    return buffer;
}

int integer_of_cvar(const char *name, int if_unreadable)
{
    int *value = raw_value_of_cvar(name), integer = value ? *value : if_unreadable;
    free(value);
    return integer;
}

static json_t *try_to_start(struct watch *watch, const struct variable *pvar)
{
    if (!is_reachable(pvar))
        return unreachable(pvar);
    int status = PMPI_T_pvar_handle_alloc(watch->session, pvar->index, &(MPI_Comm){MPI_COMM_WORLD},
                                          &watch->handle, &watch->count);
    if (status != MPI_SUCCESS)
        return failed_call("MPI_T_pvar_handle_alloc", status);
    if (pvar->continuous)
        return NULL;
    /* Open MPI's pml_monitoring_flush switches monitoring and writes files when it is used. */
    if (pvar->var_class == MPI_T_PVAR_CLASS_GENERIC)
        return json_pack("{s:s}", "error", "starting a generic variable may change the job");
    status = PMPI_T_pvar_start(watch->session, watch->handle);
    return status == MPI_SUCCESS ? NULL : failed_call("MPI_T_pvar_start", status);
}

void watch_start(struct watch *watch, MPI_T_pvar_session session, const struct variable *pvar)
{
    *watch = (struct watch){
        .session = session, .handle = MPI_T_PVAR_HANDLE_NULL, .type = pvar->type, .count = -1};
    watch->failure = try_to_start(watch, pvar);
}

void watch_end(struct watch *watch)
{
    json_decref(watch->failure);
    if (watch->handle != MPI_T_PVAR_HANDLE_NULL)
        PMPI_T_pvar_handle_free(watch->session, &watch->handle);
}

void watch_give_up(struct watch *watch, const char *reason)
{
    watch_end(watch);
    watch->count = -1;
    watch->failure = json_pack("{s:s}", "error", reason);
}

/* Returns the buffer, or NULL with the reason in `status`. */
static void *read_pvar(const struct watch *watch, int *status)
{
    void *buffer = buffer_for(watch->type, watch->count);
    *status = buffer ? PMPI_T_pvar_read(watch->session, watch->handle, buffer) : MPI_T_ERR_MEMORY;
    if (*status == MPI_SUCCESS)
        return buffer;
    free(buffer);
    return NULL;
}

json_t *watch_read(const struct watch *watch)
{
    if (watch->failure)
        return json_incref(watch->failure);
    int status;
    void *buffer = read_pvar(watch, &status);
    if (!buffer)
        return failed_call("MPI_T_pvar_read", status);
    json_t *value = datatype_decode(watch->type, buffer, watch->count, false);
    free(buffer);
    return json_pack("{s:o}", "value", value);
}

/* In a session of its own. After true, the caller owes an end_glance. */
static bool start_glance(struct watch *watch, const char *name, int var_class)
{
    int index;
    struct variable pvar;
    if (PMPI_T_pvar_get_index(name, var_class, &index) != MPI_SUCCESS ||
        !catalog_describe(VARIABLE_PVAR, index, &pvar))
        return false;
    MPI_T_pvar_session session;
    bool has_session = PMPI_T_pvar_session_create(&session) == MPI_SUCCESS;
    if (has_session)
        watch_start(watch, session, &pvar);
    variable_clear(&pvar);
    return has_session;
}

static void end_glance(struct watch *watch)
{
    MPI_T_pvar_session session = watch->session;
    watch_end(watch);
    PMPI_T_pvar_session_free(&session);
}

json_t *reading_of_pvar(const char *name, int var_class)
{
    struct watch watch;
    if (!start_glance(&watch, name, var_class))
        return json_pack("{s:s}", "error", "it cannot be found");
    json_t *reading = watch_read(&watch);
    end_glance(&watch);
    return reading;
}

void *raw_value_of_pvar(const char *name, int var_class, int *count)
{
    struct watch watch;
    if (!start_glance(&watch, name, var_class))
        return NULL;
    void *buffer = watch.failure ? NULL : read_pvar(&watch, &(int){0});
    *count = watch.count;
    end_glance(&watch);
    return buffer;
}
