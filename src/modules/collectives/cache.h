/* A call that ran as one stage in shared memory. A like one under the same settings would get the
 * same choice, and so needs none. It takes the same steps either way, so ranks may differ in the
 * calls that they keep. */
#ifndef PVARIUM_MODULES_COLLECTIVES_CACHE_H
#define PVARIUM_MODULES_COLLECTIVES_CACHE_H

#include "common/compiler.h"
#include "common/hash.h"
#include "modules/collectives/algorithms/task.h"
#include "modules/collectives/order.h"
#include "modules/collectives/variables.h"

enum {
    COLL_CACHE_BITS = 3
};

struct cached_call {
    uint64_t generation; /* of the settings, which is never 0 */
    enum collective collective;
    enum algorithm algorithm;
    int root;
    MPI_Datatype datatype;
    MPI_Count count;
    struct element element;
};

struct coll_cache {
    struct cached_call lines[1 << COLL_CACHE_BITS];
};

ALWAYS_INLINE struct cached_call *coll_cache_line(struct coll_cache *cache,
                                                  const struct order *order)
{
    uintptr_t key = HANDLE_KEY(order->datatype) + 31 * HANDLE_KEY(order->op) +
                    8 * (uintptr_t)order->count + order->collective;
    return &cache->lines[hash_line(key, COLL_CACHE_BITS)];
}

/* Takes any arguments. NULL if there is none. */
ALWAYS_INLINE const struct cached_call *coll_cache_find(struct coll_cache *cache,
                                                        const struct order *order)
{
    const struct cached_call *line = coll_cache_line(cache, order);
    bool is_like = line->generation == pvarium_load(&coll_settings.generation) &&
                   line->collective == order->collective && line->count == order->count &&
                   line->datatype == order->datatype && line->element.op == order->op &&
                   line->root == order->root;
    return is_like ? line : NULL;
}

/* Only for an element whose handles cannot be freed. */
static inline void coll_cache_set(struct coll_cache *cache, const struct order *order,
                                  enum algorithm algorithm, const struct element *element)
{
    struct cached_call *line = coll_cache_line(cache, order);
    *line = (struct cached_call){pvarium_load(&coll_settings.generation),
                                 order->collective,
                                 algorithm,
                                 order->root,
                                 order->datatype,
                                 order->count,
                                 *element};
}

#endif
