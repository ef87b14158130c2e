#include "modules/collectives/algorithms/scratch.h"

bool scratch_reserve(struct scratch *scratch, const struct element *element, MPI_Count count)
{
    MPI_Count to_last = count > 0 ? (count - 1) * element->extent : 0;
    MPI_Count first = element->true_lower_bound + (to_last < 0 ? to_last : 0);
    MPI_Count end = element->true_lower_bound + element->true_extent + (to_last > 0 ? to_last : 0);
    first &= ~(MPI_Count)(SCRATCH_ALIGNMENT - 1);
    size_t bytes = (size_t)(end - first);
    scratch->allocation = bytes > sizeof scratch->inner ? malloc(bytes) : NULL;
    char *room = bytes > sizeof scratch->inner ? scratch->allocation : scratch->inner;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object */
    scratch->buffer = (void *)((uintptr_t)room - (uintptr_t)first);
    return room != NULL;
}
