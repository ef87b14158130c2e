#include "modules/collectives/algorithms/group.h"

#include <string.h>

#if MPI_VERSION >= 4
#define WIDE(function, buffer, count, ...) pmpi.function##_c(buffer, count, __VA_ARGS__)
#else
#define WIDE(function, buffer, count, ...) pmpi.function(buffer, (int)(count), __VA_ARGS__)
#endif

static struct address address_of(const struct group *group, int member)
{
    if (member < 0)
        return (struct address){MPI_PROC_NULL, 0};
    return group->addresses[group->members ? group->members[member] : member];
}

int group_send(const struct group *group, MPI_Datatype datatype, struct parcel parcel)
{
    struct address to = address_of(group, parcel.peer);
    return WIDE(Send, parcel.buffer, parcel.count, datatype, to.rank, to.tag, group->parent);
}

int group_receive(const struct group *group, MPI_Datatype datatype, struct parcel parcel)
{
    int from = address_of(group, parcel.peer).rank, tag = address_of(group, group->rank).tag;
    return WIDE(Recv, parcel.buffer, parcel.count, datatype, from, tag, group->parent,
                MPI_STATUS_IGNORE);
}

int group_exchange(const struct group *group, MPI_Datatype datatype, struct parcel out,
                   struct parcel in)
{
    struct address to = address_of(group, out.peer);
    return pmpi.Sendrecv(out.buffer, (int)out.count, datatype, to.rank, to.tag, in.buffer,
                         (int)in.count, datatype, address_of(group, in.peer).rank,
                         address_of(group, group->rank).tag, group->parent, MPI_STATUS_IGNORE);
}

int group_copy(const struct group *group, const struct element *element, const void *from, void *to,
               MPI_Count count)
{
    if (from == to || count == 0)
        return MPI_SUCCESS;
    if (!element->is_plain)
        return group_exchange(group, element->datatype,
                              (struct parcel){(void *)from, count, group->rank},
                              (struct parcel){to, count, group->rank});
    memcpy(to, from, (size_t)(count * element->size));
    return MPI_SUCCESS;
}
