/* What the wrappers of counted.c and cached.c have in common. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_WRAPPING_H
#define PVARIUM_RUNTIME_WRAPPERS_WRAPPING_H

#include "common/compiler.h"
#include "modules/calls/files.h"
#include "modules/calls/shares.h"
#include "modules/collectives/choice.h"
#include "modules/collectives/variables.h"
#include "modules/communicators/items.h"
#include "modules/dims/shapes.h"
#include "mpi/window.h"
#include "runtime/sync_point.h"
#include "runtime/wrappers/lifetime.h"
#include "runtime/wrappers/lookup.h"
#include "runtime/wrappers/profiled.h"
#include "runtime/wrappers/requests.h"
#include "runtime/wrappers/transfers.h"

#define WORK(symbol) ((__typeof__(PMPI_##symbol) *)route_work[SYMBOL_##symbol])
#define REAL(symbol) ((__typeof__(PMPI_##symbol) *)route_pmpi[SYMBOL_##symbol])

/* These calls are short and many, so they get wrappers in which the mode is a constant. */
#define IS_HOT(family, bytes)                                                                      \
    (LOOKUP_SERVES(bytes) || ((family) <= FAMILY_COMPLETION && (bytes) != NO_BYTES_MAKES_OBJECT))
/* Among threads that takes a call which looks into no handle afterwards. */
#define IS_HOT_AMONG_THREADS(family, bytes)                                                        \
    (LOOKUP_SERVES(bytes) ||                                                                       \
     ((family) <= FAMILY_COMPLETION &&                                                             \
      ((bytes) == NO_BYTES || (bytes) == NO_BYTES_TESTED || (bytes) == NO_BYTES_AWAITED)))

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists or statements */
#define IF_FUNCTION(function, name, NAME, own, wanted)                                             \
    FUNCTION_##function == wanted ? COLLECTIVE_##NAME:
#define COLLECTIVE_OF(name) (EACH_COLLECTIVE(IF_FUNCTION, FUNCTION_##name) COLLECTIVES)
#define HAS_CHOICE(symbol) ((int)choice_of_##symbol != COLLECTIVES)
#define OR_ATTENTION(symbol, bits) (HAS_CHOICE(symbol) ? coll_attention(bits) : (bits))

/* `is_pmpi` if the choice is `host` and nobody listens. */
#define WORK_UNLESS(is_pmpi, symbol) (HAS_CHOICE(symbol) && is_pmpi ? REAL(symbol) : WORK(symbol))

/* It gets a copy, so that `call` has no address and its constants fold. */
#define FINISH(...)                                                                                \
    __attribute__((unused)) struct call copy = call, *done = &copy;                                \
    __VA_ARGS__;

/* The first cast has -Wcast-function-type check each signature against mpi.h. It lets a const pass,
 * on which the MPI libraries' versions disagree. */
#define WRAPPER_IF(condition, symbol, wrapper)                                                     \
    ((condition) ? (any_function *)(__typeof__(PMPI_##symbol) *)(wrapper) : NULL)

#define COUNTED(symbol, name, ...) choice_of_##symbol = COLLECTIVE_OF(name),
#define COUNTED_LARGE COUNTED
enum {
#include "modules/calls/functions.def"
};
#undef COUNTED
/* NOLINTEND(bugprone-macro-parentheses) */

/* They serve any call in any mode. */
extern HIDDEN any_function *const general_wrappers[SYMBOL_COUNT];

/* The collectives with algorithms of pvarium's own note their choice in their work. */
ALWAYS_INLINE void note_choice(int collective, const struct call *call, bool is_pmpi)
{
    if (collective == COLLECTIVES)
        return;
    if (is_pmpi || (!collective_has_own(collective) && coll_attention(0) == 0))
        count_add(call->is_concurrent, &coll_counts.chosen[collective][ALGORITHM_HOST], 1);
    else if (!collective_has_own(collective))
        choice_note_pmpi((enum collective)collective, call->comm);
}

/* An allreduce of nothing need not wait for the other ranks. */
ALWAYS_INLINE void note_sync_point(int collective, const struct call *call)
{
    if ((collective == COLLECTIVE_BARRIER ||
         (collective == COLLECTIVE_ALLREDUCE && call->count > 0)) &&
        pvarium_load(&sync_point_is_on))
        sync_point_count(call->is_concurrent, call->comm);
}

#endif
