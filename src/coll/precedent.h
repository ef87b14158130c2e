/* A call that ran as one stage in shared memory. A like one under the same settings would get the
 * same choice, and so needs none. It takes the same steps either way, so ranks may differ in the
 * precedents that they keep. */
#ifndef PVARIUM_COLL_PRECEDENT_H
#define PVARIUM_COLL_PRECEDENT_H

#include "coll/order.h"
#include "coll/task.h"
#include "coll/variables.h"
#include "util/compiler.h"
#include "util/hash.h"

enum {
    PRECEDENT_BITS = 3
};

struct precedent {
    uint64_t edition; /* of the settings, which is never 0 */
    enum collective collective;
    enum algorithm algorithm;
    int root;
    MPI_Datatype datatype;
    MPI_Count count;
    struct element element;
};

struct precedents {
    struct precedent lines[1 << PRECEDENT_BITS];
};

ALWAYS_INLINE struct precedent *precedent_line(struct precedents *precedents,
                                               const struct order *order)
{
    uintptr_t key = HOST_KEY(order->datatype) + 31 * HOST_KEY(order->op) +
                    8 * (uintptr_t)order->count + order->collective;
    return &precedents->lines[hash_line(key, PRECEDENT_BITS)];
}

/* Takes any arguments. NULL if there is none. */
ALWAYS_INLINE const struct precedent *precedent_find(struct precedents *precedents,
                                                     const struct order *order)
{
    const struct precedent *line = precedent_line(precedents, order);
    bool is_like = line->edition == pvarium_load(&coll_settings.edition) &&
                   line->collective == order->collective && line->count == order->count &&
                   line->datatype == order->datatype && line->element.op == order->op &&
                   line->root == order->root;
    return is_like ? line : NULL;
}

/* Only for an element whose handles cannot be freed. */
static inline void precedent_set(struct precedents *precedents, const struct order *order,
                                 enum algorithm algorithm, const struct element *element)
{
    struct precedent *line = precedent_line(precedents, order);
    *line = (struct precedent){pvarium_load(&coll_settings.edition),
                               order->collective,
                               algorithm,
                               order->root,
                               order->datatype,
                               order->count,
                               *element};
}

#endif
