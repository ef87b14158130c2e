/* Preloaded behind the provider, this gives the MPI library one event and one source, which no
 * packaged MPI has. A write to any cvar raises the event from inside the MPI library, after 3 were
 * dropped. */
#include <mpi.h>
#include <stdio.h>

#if MPI_VERSION >= 4
#define UNUSED __attribute__((unused))
#define REGISTRATION ((MPI_T_event_registration)&tool)
#define INSTANCE ((MPI_T_event_instance)&payload)

static struct {
    MPI_T_event_cb_function *callback;
    MPI_T_event_dropped_cb_function *dropped;
    void *user_data;
} tool;

static int payload = 77;

static int give(int *out, int value)
{
    if (out)
        *out = value;
    return MPI_SUCCESS;
}

static int give_string(char *buffer, int *length, const char *string)
{
    return length ? give(length, snprintf(buffer, buffer ? *length : 0, "%s", string) + 1)
                  : MPI_SUCCESS;
}

int PMPI_T_event_get_num(int *count)
{
    return give(count, 1);
}

int PMPI_T_source_get_num(int *count) __attribute__((alias("PMPI_T_event_get_num")));

int PMPI_T_event_get_info(int index, char *name, int *name_len, int *verbosity,
                          MPI_Datatype types[], MPI_Aint displacements[], int *count,
                          MPI_T_enum *enumtype UNUSED, MPI_Info *info UNUSED, char *desc,
                          int *desc_len, int *bind)
{
    if (types && displacements) {
        types[0] = MPI_INT;
        displacements[0] = 0;
    }
    return index != 0 || give_string(name, name_len, "fake_event") ||
           give_string(desc, desc_len, "Made up.") || give(verbosity, MPI_T_VERBOSITY_USER_BASIC) ||
           give(count, 1) || give(bind, MPI_T_BIND_NO_OBJECT);
}

/* In the MPI library's first category. */
int PMPI_T_category_get_num_events(int category, int *count)
{
    return give(count, category == 0);
}

int PMPI_T_category_get_events(int category UNUSED, int room UNUSED, int indices[])
{
    return give(indices, 0);
}

int PMPI_T_source_get_info(int index, char *name, int *name_len, char *desc UNUSED,
                           int *desc_len UNUSED, MPI_T_source_order *ordering, MPI_Count *rate,
                           MPI_Count *most, MPI_Info *info UNUSED)
{
    *ordering = MPI_T_SOURCE_ORDERED;
    *rate = *most = 1000;
    return index != 0 || give_string(name, name_len, "fake_source");
}

int PMPI_T_source_get_timestamp(int index UNUSED, MPI_Count *timestamp UNUSED)
{
    return MPI_T_ERR_NOT_SUPPORTED;
}

int PMPI_T_event_handle_alloc(int index, void *object UNUSED, MPI_Info info UNUSED,
                              MPI_T_event_registration *registration)
{
    *registration = REGISTRATION;
    return index != 0;
}

int PMPI_T_event_register_callback(MPI_T_event_registration registration,
                                   MPI_T_cb_safety safety UNUSED, MPI_Info info UNUSED,
                                   void *user_data, MPI_T_event_cb_function callback)
{
    tool.callback = callback;
    tool.user_data = user_data;
    return registration != REGISTRATION;
}

int PMPI_T_event_set_dropped_handler(MPI_T_event_registration registration,
                                     MPI_T_event_dropped_cb_function handler)
{
    tool.dropped = handler;
    return registration != REGISTRATION;
}

int PMPI_T_event_handle_free(MPI_T_event_registration registration, void *user_data,
                             MPI_T_event_free_cb_function on_free)
{
    tool.callback = NULL;
    on_free(registration, MPI_T_CB_REQUIRE_NONE, user_data);
    return registration != REGISTRATION;
}

int PMPI_T_event_read(MPI_T_event_instance instance, int element, void *buffer)
{
    return instance != INSTANCE || element != 0 || give(buffer, payload);
}

int PMPI_T_event_copy(MPI_T_event_instance instance, void *buffer)
{
    return instance != INSTANCE || give(buffer, payload);
}

int PMPI_T_event_get_source(MPI_T_event_instance instance, int *source)
{
    return instance != INSTANCE || give(source, 0);
}

int PMPI_T_event_get_timestamp(MPI_T_event_instance instance, MPI_Count *timestamp)
{
    *timestamp = 123;
    return instance != INSTANCE;
}

int PMPI_T_cvar_write(MPI_T_cvar_handle handle UNUSED, const void *value UNUSED)
{
    if (tool.callback && tool.dropped)
        tool.dropped(3, REGISTRATION, 0, MPI_T_CB_REQUIRE_MPI_RESTRICTED, tool.user_data);
    if (tool.callback)
        tool.callback(INSTANCE, REGISTRATION, MPI_T_CB_REQUIRE_MPI_RESTRICTED, tool.user_data);
    return MPI_SUCCESS;
}
#endif
