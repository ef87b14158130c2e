/* The collectives whose algorithm pvarium can choose, and the algorithms. Tools see both
 * numberings, in events and enums, so they only grow at their ends. */
#ifndef PVARIUM_MODULES_COLLECTIVES_NAMES_H
#define PVARIUM_MODULES_COLLECTIVES_NAMES_H

#include <stdbool.h>

/* X(MPI's name, in lower case, in upper case, the list of its own algorithms, ...) */
#define EACH_COLLECTIVE(X, ...)                                                                    \
    X(Barrier, barrier, BARRIER, OWN_HIERARCHY, __VA_ARGS__)                                       \
    X(Bcast, bcast, BCAST, OWN_BROADCASTS, __VA_ARGS__)                                            \
    X(Reduce, reduce, REDUCE, OWN_REDUCTIONS, __VA_ARGS__)                                         \
    X(Allreduce, allreduce, ALLREDUCE, OWN_REDUCTIONS_TO_ALL, __VA_ARGS__)                         \
    X(Scan, scan, SCAN, OWN_HIERARCHY, __VA_ARGS__)                                                \
    X(Exscan, exscan, EXSCAN, OWN_NONE, __VA_ARGS__)                                               \
    X(Gather, gather, GATHER, OWN_NONE, __VA_ARGS__)                                               \
    X(Gatherv, gatherv, GATHERV, OWN_NONE, __VA_ARGS__)                                            \
    X(Scatter, scatter, SCATTER, OWN_NONE, __VA_ARGS__)                                            \
    X(Scatterv, scatterv, SCATTERV, OWN_NONE, __VA_ARGS__)                                         \
    X(Allgather, allgather, ALLGATHER, OWN_HIERARCHY, __VA_ARGS__)                                 \
    X(Allgatherv, allgatherv, ALLGATHERV, OWN_NONE, __VA_ARGS__)                                   \
    X(Alltoall, alltoall, ALLTOALL, OWN_HIERARCHY, __VA_ARGS__)                                    \
    X(Alltoallv, alltoallv, ALLTOALLV, OWN_NONE, __VA_ARGS__)                                      \
    X(Alltoallw, alltoallw, ALLTOALLW, OWN_NONE, __VA_ARGS__)                                      \
    X(Reduce_scatter, reduce_scatter, REDUCE_SCATTER, OWN_NONE, __VA_ARGS__)                       \
    X(Reduce_scatter_block, reduce_scatter_block, REDUCE_SCATTER_BLOCK, OWN_NONE, __VA_ARGS__)

/* X(in lower case, in upper case, ...) */
#define OWN_NONE(X, ...)
#define OWN_HIERARCHY(X, ...) X(hierarchical, HIERARCHICAL, __VA_ARGS__)
#define OWN_BROADCASTS(X, ...)                                                                     \
    OWN_HIERARCHY(X, __VA_ARGS__) X(root_node_first, ROOT_NODE_FIRST, __VA_ARGS__)
#define OWN_REDUCTIONS(X, ...)                                                                     \
    OWN_HIERARCHY(X, __VA_ARGS__) X(star, STAR, __VA_ARGS__) X(tree, TREE, __VA_ARGS__)
#define OWN_REDUCTIONS_TO_ALL(X, ...)                                                              \
    OWN_REDUCTIONS(X, __VA_ARGS__) X(butterfly, BUTTERFLY, __VA_ARGS__)

#define COLLECTIVE_CONSTANT(function, name, NAME, ...) COLLECTIVE_##NAME,
enum collective {
    EACH_COLLECTIVE(COLLECTIVE_CONSTANT, ) COLLECTIVES
};
#undef COLLECTIVE_CONSTANT

#define ANY_OWN(...) true ||
#define HAS_OWN(function, name, NAME, OWN, ...) | (OWN(ANY_OWN, ) false) << COLLECTIVE_##NAME
static inline bool collective_has_own(int collective)
{
    return (0 EACH_COLLECTIVE(HAS_OWN, )) >> collective & 1;
}
#undef HAS_OWN
#undef ANY_OWN

enum algorithm {
    ALGORITHM_AUTO, /* only in settings */
    /* These three are the MPI library's call: unasked, chosen, and on an intercommunicator. */
    ALGORITHM_HOST,
    ALGORITHM_FLAT,
    ALGORITHM_INTER,
    ALGORITHM_HIERARCHICAL,
    ALGORITHM_ROOT_NODE_FIRST,
    ALGORITHM_STAR,
    ALGORITHM_TREE,
    ALGORITHM_BUTTERFLY,
    ALGORITHMS
};

#define ALGORITHM_IS_OWN(algorithm) ((algorithm) >= ALGORITHM_HIERARCHICAL)

enum {
    /* Past this, the MPI library's one copy between processes beats our two. */
    LARGEST_EXCHANGED_BLOCK = 32768
};

/* Each rank gives a block to every rank. */
static inline bool collective_exchanges(enum collective collective)
{
    return collective == COLLECTIVE_ALLGATHER || collective == COLLECTIVE_ALLTOALL;
}

struct collective_names {
    const char *function; /* after MPI_ */
    const char *name, *cvar;
    unsigned algorithms; /* a bit for `host` and for each of its own */
};

extern const struct collective_names collective_names[COLLECTIVES];

/* Of `host` and of pvarium's own, and else NULL. */
extern const char *const algorithm_names[ALGORITHMS];

#endif
