#include "traffic/memo.h"

#include "traffic/mode.h"
#include "util/array.h"

struct memo memo;

void memo_forget_datatype(MPI_Datatype datatype)
{
    if (traffic_is_serial())
        *memo_datatype(datatype) = (struct memo_datatype){0};
}

void memo_forget_comm(MPI_Comm comm)
{
    if (!traffic_is_serial())
        return;
    memo.mapped_comm = (MPI_Comm){0};
    for (int i = 0; i < ARRAY_LENGTH(memo.destinations); i++)
        if (memo.destinations[i].comm == comm)
            memo.destinations[i] = (struct memo_destination){0};
}
