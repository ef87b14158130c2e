/* A small profiler, to preload. It knows only standard MPI_T, and in MPI_Finalize prints rank 0's
 * numeric pvars, without the zeros at their ends, and how often each event occurred.
 * PROFILER_PREFIX narrows down the names. */
#include <mpi.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

struct probe {
    struct probe *next;
    char name[128];
    MPI_Datatype type;
    MPI_T_pvar_handle handle;
    int count;                /* of a pvar's values, and 0 for an event */
    _Atomic long occurrences; /* of an event */
};

static struct {
    MPI_T_pvar_session session;
    struct probe *probes, **end;
} profile = {.end = &profile.probes};

static struct probe *add_if_wanted(const struct probe *model)
{
    const char *prefix = getenv("PROFILER_PREFIX");
    if (prefix && strncmp(model->name, prefix, strlen(prefix)) != 0)
        return NULL;
    struct probe *probe = malloc(sizeof *probe);
    if (probe) {
        *probe = *model;
        *profile.end = probe;
        profile.end = &probe->next;
    }
    return probe;
}

static void watch_pvar(int index)
{
    struct probe model = {0}, *probe;
    int bind;
    if (MPI_T_pvar_get_info(index, model.name, &(int){sizeof model.name}, NULL, NULL, &model.type,
                            NULL, NULL, NULL, &bind, NULL, NULL, NULL) != MPI_SUCCESS ||
        (model.type != MPI_UNSIGNED_LONG_LONG && model.type != MPI_DOUBLE) ||
        (bind != MPI_T_BIND_NO_OBJECT && bind != MPI_T_BIND_MPI_COMM))
        return;
    probe = add_if_wanted(&model);
    if (probe)
        MPI_T_pvar_handle_alloc(profile.session, index, &(MPI_Comm){MPI_COMM_WORLD}, &probe->handle,
                                &probe->count);
}

#if MPI_VERSION >= 4
static void count_event(MPI_T_event_instance instance, MPI_T_event_registration registration,
                        MPI_T_cb_safety safety, void *probe)
{
    (void)instance, (void)registration, (void)safety;
    ((struct probe *)probe)->occurrences++;
}

static void watch_event(int index)
{
    struct probe model = {0}, *probe;
    MPI_T_event_registration registration;
    if (MPI_T_event_get_info(index, model.name, &(int){sizeof model.name}, NULL, NULL, NULL, NULL,
                             NULL, NULL, NULL, NULL, NULL) != MPI_SUCCESS)
        return;
    probe = add_if_wanted(&model);
    if (probe && MPI_T_event_handle_alloc(index, NULL, MPI_INFO_NULL, &registration) == MPI_SUCCESS)
        MPI_T_event_register_callback(registration, MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE,
                                      MPI_INFO_NULL, probe, count_event);
}
#endif

static int start_after(int status)
{
    int count = 0;
    if (status != MPI_SUCCESS || MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) != MPI_SUCCESS)
        return status;
    MPI_T_pvar_session_create(&profile.session);
    MPI_T_pvar_get_num(&count);
    for (int index = 0; index < count; index++)
        watch_pvar(index);
    MPI_T_pvar_start(profile.session, MPI_T_PVAR_ALL_HANDLES);
#if MPI_VERSION >= 4
    MPI_T_event_get_num(&count);
    for (int index = 0; index < count; index++)
        watch_event(index);
#endif
    return status;
}

static void print_pvar(const struct probe *probe)
{
    union {
        unsigned long long whole;
        double real;
    } *values = calloc((size_t)probe->count, sizeof *values);
    int count = values && MPI_T_pvar_read(profile.session, probe->handle, values) == MPI_SUCCESS
                    ? probe->count
                    : 0;
    while (count > 0 && values[count - 1].whole == 0)
        count--;
    if (count > 0) {
        printf("profile: %s =", probe->name);
        for (int i = 0; i < count; i++) {
            if (probe->type == MPI_DOUBLE)
                printf(" %g", values[i].real);
            else
                printf(" %llu", values[i].whole);
        }
        putchar('\n');
    }
    free(values);
}

EXPORTED int MPI_Init(int *argc, char ***argv)
{
    return start_after(PMPI_Init(argc, argv));
}

EXPORTED int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    return start_after(PMPI_Init_thread(argc, argv, required, provided));
}

EXPORTED int MPI_Finalize(void)
{
    int rank;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (const struct probe *probe = profile.probes; probe && rank == 0; probe = probe->next) {
        if (probe->count > 0)
            print_pvar(probe);
        else if (probe->occurrences > 0)
            printf("profile: event %s x %ld\n", probe->name, probe->occurrences);
    }
    MPI_T_finalize();
    return PMPI_Finalize();
}
