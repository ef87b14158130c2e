#include "mpit/api/variables.h"
#include "record/record.h"

#include "mpit/api/catalog.h"
#include "mpit/api/pmpi_variables.h"
#include "mpit/api/state.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/environment.h"
#include "mpit/registry/labels.h"
#include "mpit/registry/origins.h"
#include "mpit/registry/registry.h"

#include <math.h>

struct cvar_change {
    int cvar_index;
    double value;
};

static void (*_Atomic on_pmpi_write)(const struct item *cvar);
IN_RECORD static uint64_t pmpi_writes;
static struct pvarium_event cvar_changed;

static const struct pvarium_field change_fields[] = {PVARIUM_FIELD(struct cvar_change, cvar_index),
                                                     PVARIUM_FIELD(struct cvar_change, value)};

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_mpit", "pvarium", "MPI_T itself."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_READONLY, "PVARIUM_INTEGER_TIMERS", &mpit_integer_timers, NULL,
                      "Publish the timers of pvarium and of libraries as whole nanoseconds, for "
                      "profilers that drop doubles. Only the environment sets it."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "host_cvar_writes", &pmpi_writes, "writes",
                 "Times that MPI_T_cvar_write has set a cvar of the MPI library."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "cvars_set", origins_read, origins_size, NULL, NULL,
        "A line for each cvar that was given a value: its name, a tab, and environment or write. "
        "It also lists names in the environment that only look like the MPI library's cvars."),
    PVARIUM_EVENT(
        "cvar_changed", &cvar_changed, change_fields,
        "MPI_T_cvar_write has set a cvar of pvarium, of a library or of the MPI library. The "
        "value is NaN unless it is a number."),
};

const struct pvarium_table mpit_table = PVARIUM_TABLE(OWN_PROVIDER, rows);

/* Booleans of ours that a cvar of MPICH's also sets. */
static const struct follower {
    const char *own, *leader;
} followers[] = {{"PVARIUM_DIMS_VERBOSE", "MPIR_CVAR_DIMS_VERBOSE"}};

void mpit_follow_pmpi_writes(void (*follow)(const struct item *cvar))
{
    on_pmpi_write = follow;
}

void mpit_follow_environment(void)
{
    for (int i = 0; i < ARRAY_LENGTH(followers); i++) {
        struct registry_entry *own = registry_find(ENTRY_CVAR, followers[i].own, 0);
        char variable[ENVIRONMENT_NAME_SIZE];
        if (own && pmpi_find_mpich_variable(followers[i].leader, variable))
            environment_load(own, variable);
    }
}

static double number_in(MPI_Datatype type, const void *value)
{
    if (type == MPI_INT)
        return *(const int *)value;
    if (type == MPI_UNSIGNED)
        return *(const unsigned *)value;
    if (type == MPI_INT64_T || type == MPI_LONG || type == MPI_COUNT)
        return (double)*(const int64_t *)value;
    if (type == MPI_UNSIGNED_LONG || type == MPI_UNSIGNED_LONG_LONG || type == MPI_UINT64_T)
        return (double)*(const uint64_t *)value;
    if (type == MPI_C_BOOL)
        return *(const bool *)value;
    return type == MPI_DOUBLE ? *(const double *)value : NAN;
}

static void raise_change(const struct item *cvar, double value, bool is_among_threads)
{
    pvarium_raise(&cvar_changed, &(struct cvar_change){cvar->index, value},
                  is_among_threads ? PVARIUM_REQUIRE_THREAD_SAFE : PVARIUM_REQUIRE_NONE);
}

static void set_follower(const char *name, bool truth, bool is_among_threads)
{
    struct registry_entry *own = registry_find(ENTRY_CVAR, name, 0);
    if (!own || cvar_write(own, own->refcount.generation, &(int){truth}) != PVARIUM_OK)
        return;
    mpit_lock();
    const struct item *item = mpit_item_of_own(own);
    mpit_unlock();
    if (item)
        raise_change(item, truth, is_among_threads);
}

void mpit_announce_change(const struct item *cvar, const void *value, bool is_among_threads)
{
    void (*follow)(const struct item *) = on_pmpi_write;
    if (!cvar->own)
        pvarium_add(&pmpi_writes, 1);
    if (!cvar->own && follow)
        follow(cvar);
    origins_note(cvar->name, ORIGIN_WRITE);
    double number = number_in(cvar->datatype, value);
    raise_change(cvar, number, is_among_threads);
    for (int i = 0; i < ARRAY_LENGTH(followers); i++)
        if (strcmp(cvar->name, followers[i].leader) == 0)
            set_follower(followers[i].own, number != 0, is_among_threads);
}
