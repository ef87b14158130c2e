/* Uses jansson with an allocator whose blocks libc's free would refuse, and counts those. */
#include <jansson.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

static max_align_t pool[4096];
static size_t used, blocks;

static void *from_pool(size_t size)
{
    size_t first = used;
    used += size / sizeof *pool + 1;
    blocks++;
    return used <= sizeof pool / sizeof *pool ? &pool[first] : NULL;
}

static void keep(void *block)
{
    (void)block;
}

int main(void)
{
    MPI_Init(NULL, NULL);
    json_set_alloc_funcs(from_pool, keep);
    json_decref(json_integer(1));
    MPI_Finalize();
    printf("%zu\n", blocks);
    return 0;
}
