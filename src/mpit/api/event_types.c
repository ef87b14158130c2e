/* What events and sources there are. */
#include "common/clock.h"
#include "mpit/api/catalog.h"
#include "mpit/api/events.h"
#include "mpit/api/mpit.h"
#include "mpit/api/state.h"

#if MPI_VERSION >= 4
int mpit_give_empty_info(MPI_Info *info)
{
    return !info || pmpi.Info_create(info) == MPI_SUCCESS ? MPI_SUCCESS : MPI_T_ERR_MEMORY;
}

int mpit_event_get_num(int *num_events)
{
    return mpit_give_count(ENTRY_EVENT, num_events);
}

int mpit_event_get_index(const char *name, int *event_index)
{
    return mpit_give_index(ENTRY_EVENT, name, 0, event_index);
}

static void give_elements(const struct pvarium_list *fields, MPI_Datatype *types,
                          MPI_Aint *displacements, int *count)
{
    for (int i = 0; i < *count && (size_t)i < fields->count; i++) {
        const struct pvarium_field *field = list_item(fields, (size_t)i);
        if (types)
            types[i] = mpit_datatype_of(field->type);
        if (displacements)
            displacements[i] = (MPI_Aint)field->offset;
    }
    *count = (int)fields->count;
}

int mpit_event_get_info(int event_index, char *name, int *name_len, int *verbosity,
                        MPI_Datatype array_of_datatypes[], MPI_Aint array_of_displacements[],
                        int *num_elements, MPI_T_enum *enumtype, MPI_Info *info, char *desc,
                        int *desc_len, int *bind)
{
    const struct item *event = mpit_item(ENTRY_EVENT, event_index);
    if (!event)
        return MPI_T_ERR_INVALID_INDEX;
    mpit_give_string(name, name_len, event->name);
    mpit_give_string(desc, desc_len, event->description);
    MPIT_GIVE(verbosity, event->verbosity);
    MPIT_GIVE(enumtype, mpit_enum_of(event->choices));
    MPIT_GIVE(bind, event->bind);
    if (!event->own)
        return pmpi.T_event_get_info(event->pmpi_index, NULL, NULL, NULL, array_of_datatypes,
                                     array_of_displacements, num_elements, NULL, info, NULL, NULL,
                                     NULL);
    if (num_elements)
        give_elements(&event->own->row.fields, array_of_datatypes, array_of_displacements,
                      num_elements);
    return mpit_give_empty_info(info);
}

static int count_sources(void)
{
    int on_pmpi = 0;
    mpit_lock();
    if (mpit_reach_pmpi())
        pmpi.T_source_get_num(&on_pmpi);
    mpit_unlock();
    return FIRST_PMPI_SOURCE + on_pmpi;
}

static bool is_pmpi_source(int source_index)
{
    return source_index >= FIRST_PMPI_SOURCE && source_index < count_sources();
}

int mpit_source_get_num(int *num_sources)
{
    if (!num_sources)
        return MPI_T_ERR_INVALID;
    *num_sources = count_sources();
    return MPI_SUCCESS;
}

int mpit_source_get_info(int source_index, char *name, int *name_len, char *desc, int *desc_len,
                         MPI_T_source_order *ordering, MPI_Count *ticks_per_second,
                         MPI_Count *max_ticks, MPI_Info *info)
{
    /* Threads may deliver in another order than they read the clock. */
    MPI_T_source_order order = MPI_T_SOURCE_UNORDERED;
    MPI_Count rate = 1000000000, most = INT64_MAX;
    int status = MPI_T_ERR_INVALID_INDEX;
    if (source_index == OWN_SOURCE) {
        mpit_give_string(name, name_len, "pvarium");
        mpit_give_string(desc, desc_len,
                         "The events of pvarium and of libraries, timed by CLOCK_MONOTONIC.");
        status = mpit_give_empty_info(info);
    } else if (is_pmpi_source(source_index)) {
        status = pmpi.T_source_get_info(source_index - FIRST_PMPI_SOURCE, name, name_len, desc,
                                        desc_len, &order, &rate, &most, info);
    }
    if (status == MPI_SUCCESS) {
        MPIT_GIVE(ordering, order);
        MPIT_GIVE(ticks_per_second, rate);
        MPIT_GIVE(max_ticks, most);
    }
    return status;
}

int mpit_source_get_timestamp(int source_index, MPI_Count *timestamp)
{
    if (source_index != OWN_SOURCE && !is_pmpi_source(source_index))
        return MPI_T_ERR_INVALID_INDEX;
    if (!timestamp)
        return MPI_T_ERR_INVALID;
    if (source_index != OWN_SOURCE)
        return pmpi.T_source_get_timestamp(source_index - FIRST_PMPI_SOURCE, timestamp);
    *timestamp = (MPI_Count)clock_nanoseconds();
    return MPI_SUCCESS;
}
#endif
