#include "modules/collectives/gpu.h"

#include "common/array.h"
#include "common/log.h"
#include "modules/collectives/algorithms/tree.h"
#include "modules/collectives/variables.h"

#include <pthread.h>

enum {
    /* A runtime may be loaded at any time, so the ranks vote again, ever more rarely. */
    CALLS_PER_EARLIER_CALL = 8
};

static atomic_bool has_runtime;

/* CUDA, ROCm and Level Zero. OpenCL's buffers are no addresses, and hwloc often loads it. */
static bool is_runtime(const struct elf_object *object, void *unused)
{
    (void)unused;
    static const char *const names[] = {"libcuda.so", "libcudart.so", "libamdhip64.so",
                                        "libhsa-runtime64.so", "libze_loader.so"};
    ARRAY_FOR_EACH(name, names, ARRAY_LENGTH(names))
        if (text_begins_with(basename(object->info.dlpi_name), *name))
            return true;
    return false;
}

void gpu_note_load(const struct elf_object *object)
{
    if (is_runtime(object, NULL) && !atomic_exchange(&has_runtime, true))
        coll_invalidate_caches();
}

static void look_for_runtime(void)
{
    if (elf_visit(is_runtime, NULL))
        has_runtime = true;
}

bool gpu_has_runtime(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_for_runtime);
    return has_runtime;
}

bool gpu_leaves_to_pmpi(struct coll_state *coll)
{
    if (coll->has_gpu || gpu_lets_pass(coll))
        return coll->has_gpu;
    coll->next_vote = ++coll->calls * CALLS_PER_EARLIER_CALL;
    unsigned char has_gpu = gpu_has_runtime();
    tree_share_bytes(&coll->everyone, TREE_ALLREDUCE, &has_gpu, sizeof has_gpu);
    coll->has_gpu = has_gpu;
    if (has_gpu)
        coll->cache = (struct coll_cache){0};
    if (has_gpu && coll->everyone.rank == 0)
        LOG_FIRST_TIME(
            "a rank has a GPU runtime, so collectives with buffers are the MPI library's");
    return has_gpu;
}
