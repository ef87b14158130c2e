/* The category pvarium_coll: what steers the choice of algorithms, and what shows it. */
#ifndef PVARIUM_MODULES_COLLECTIVES_VARIABLES_H
#define PVARIUM_MODULES_COLLECTIVES_VARIABLES_H

#include "common/compiler.h"
#include "common/count.h"
#include "modules/collectives/select.h"
#include "mpi/mode.h"

#include <limits.h>

#define COLL_MODE_CVAR "PVARIUM_COLL"

enum coll_mode {
    COLL_HOST,
    COLL_SELECT
};

struct coll_settings {
    unsigned steered;    /* a bit for each setting that makes a choice other than `host` possible */
    uint64_t generation; /* grows with each write */
    int mode, forced[COLLECTIVES];
    bool allows_hierarchy, allows_hierarchy_of[COLLECTIVES];
    int64_t hierarchy_max_bytes[COLLECTIVES];
    int64_t bcast_short_bytes, bcast_long_bytes;
    int bcast_min_ranks;
    bool uses_shared_memory;
    int bcast_shared_max_bytes;
    char rules_path[PATH_MAX];
    unsigned ruled; /* a bit for each collective that `rules` has a rule for */
};

struct coll_counts {
    uint64_t chosen[COLLECTIVES][ALGORITHMS];
    uint64_t stages_in_memory, stages_by_host, stages_by_messages;
    struct pvarium_event event;
};

/* The first is written through its cvars alone. */
extern HIDDEN struct coll_settings coll_settings;
extern HIDDEN struct coll_counts coll_counts;
extern const struct pvarium_table coll_table;

/* Written only in MPI_Init, which then calls coll_apply_rules. */
extern HIDDEN struct rules coll_rules;
void coll_apply_rules(void);

/* So that no call is repeated from a cache. */
void coll_invalidate_caches(void);

/* Adds no bit if every choice is `host`, and nobody listens to it. */
ALWAYS_INLINE unsigned coll_attention(unsigned bits)
{
    return or_word(or_word(bits, &coll_settings.steered), &coll_counts.event.watch_.watchers);
}

ALWAYS_INLINE void coll_count(uint64_t *counter)
{
    count_add(!traffic_is_serial(), counter, 1);
}

static inline struct plan_settings coll_plan_settings(enum collective collective)
{
    const struct coll_settings *now = &coll_settings;
    return (struct plan_settings){
        .forced = (enum algorithm)pvarium_load(&now->forced[collective]),
        .is_selecting = pvarium_load(&now->mode) == COLL_SELECT,
        .allows_hierarchy = pvarium_load(&now->allows_hierarchy) &&
                            pvarium_load(&now->allows_hierarchy_of[collective]),
        .hierarchy_max_bytes = pvarium_load(&now->hierarchy_max_bytes[collective]),
        .bcast_short_bytes = pvarium_load(&now->bcast_short_bytes),
        .bcast_long_bytes = pvarium_load(&now->bcast_long_bytes),
        .bcast_min_ranks = pvarium_load(&now->bcast_min_ranks),
        .rules = now->ruled >> collective & 1 ? &coll_rules : NULL};
}

/* Whether the settings may choose one of pvarium's own for any collective. */
bool coll_may_run_own(void);

struct coll_choice {
    int collective, algorithm, is_forced, ranks;
    int64_t bytes;
};

void coll_raise_choice(struct coll_choice choice);

#endif
