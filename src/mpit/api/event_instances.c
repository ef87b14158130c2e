/* What a callback may ask about its event. None of it takes a lock. */
#include "mpit/api/events.h"
#include "mpit/api/mpit.h"

#include <string.h>

#if MPI_VERSION >= 4
static int check(MPI_T_event_instance handle, const void *out, const struct instance **instance)
{
    *instance = (const struct instance *)handle;
    if (!*instance || (*instance)->self != *instance)
        return MPI_T_ERR_INVALID_HANDLE;
    return out ? MPI_SUCCESS : MPI_T_ERR_INVALID;
}

int mpit_event_read(MPI_T_event_instance event_instance, int element_index, void *buffer)
{
    const struct instance *instance;
    int status = check(event_instance, buffer, &instance);
    if (status != MPI_SUCCESS)
        return status;
    if (!instance->own)
        return pmpi.T_event_read(instance->pmpi, element_index, buffer);
    const struct pvarium_list *fields = &instance->own->event->row.fields;
    if (element_index < 0 || (size_t)element_index >= fields->count)
        return MPI_T_ERR_INVALID_INDEX;
    const struct pvarium_field *field = list_item(fields, (size_t)element_index);
    memcpy(buffer, (const char *)instance->own->record + field->offset, type_size(field->type));
    return MPI_SUCCESS;
}

int mpit_event_copy(MPI_T_event_instance event_instance, void *buffer)
{
    const struct instance *instance;
    int status = check(event_instance, buffer, &instance);
    if (status != MPI_SUCCESS)
        return status;
    if (!instance->own)
        return pmpi.T_event_copy(instance->pmpi, buffer);
    /* Not the padding at the end, which the tool knows nothing of. */
    const struct pvarium_list *fields = &instance->own->event->row.fields;
    const struct pvarium_field *last = list_item(fields, fields->count - 1);
    memcpy(buffer, instance->own->record, last->offset + type_size(last->type));
    return MPI_SUCCESS;
}

int mpit_event_get_timestamp(MPI_T_event_instance event_instance, MPI_Count *event_timestamp)
{
    const struct instance *instance;
    int status = check(event_instance, event_timestamp, &instance);
    if (status != MPI_SUCCESS)
        return status;
    if (!instance->own)
        return pmpi.T_event_get_timestamp(instance->pmpi, event_timestamp);
    *event_timestamp = (MPI_Count)instance->own->nanoseconds;
    return MPI_SUCCESS;
}

int mpit_event_get_source(MPI_T_event_instance event_instance, int *source_index)
{
    const struct instance *instance;
    int status = check(event_instance, source_index, &instance);
    if (status != MPI_SUCCESS)
        return status;
    int on_pmpi = 0;
    if (!instance->own)
        status = pmpi.T_event_get_source(instance->pmpi, &on_pmpi);
    *source_index = instance->own ? OWN_SOURCE : FIRST_PMPI_SOURCE + on_pmpi;
    return status;
}
#endif
