#include "modules/collectives/variables.h"
#include "record/record.h"

#include "mpit/registry/labels.h"

#include <limits.h>

struct coll_settings coll_settings = {.generation = 1,
                                      .allows_hierarchy = true,
                                      .allows_hierarchy_of = {[0 ... COLLECTIVES - 1] = true},
                                      .bcast_short_bytes = DEFAULT_BCAST_SHORT_BYTES,
                                      .bcast_long_bytes = DEFAULT_BCAST_LONG_BYTES,
                                      .bcast_min_ranks = DEFAULT_BCAST_MIN_RANKS,
                                      .uses_shared_memory = true,
                                      .bcast_shared_max_bytes = 16384};
IN_RECORD struct coll_counts coll_counts;
struct rules coll_rules;

static bool are_rules_applied;

enum {
    STEERED_BY_MODE = COLLECTIVES,
    STEERED_BY_RULES
};

void coll_invalidate_caches(void)
{
    pvarium_add(&coll_settings.generation, 1);
}

static int note_write(const struct pvarium_change *change)
{
    (void)change;
    coll_invalidate_caches();
    return PVARIUM_OK;
}

static int steer(const struct pvarium_change *change, int bit, bool is_steered)
{
    if (is_steered)
        __atomic_fetch_or(&coll_settings.steered, 1U << bit, __ATOMIC_RELAXED);
    else
        __atomic_fetch_and(&coll_settings.steered, ~(1U << bit), __ATOMIC_RELAXED);
    return note_write(change);
}

static int change_mode(const struct pvarium_change *change)
{
    return steer(change, STEERED_BY_MODE, change->integer != COLL_HOST);
}

static const struct pvarium_item mode_names[] = {{"host", COLL_HOST}, {"select", COLL_SELECT}};
static const struct pvarium_enum modes = PVARIUM_ENUM("pvarium_coll_mode", mode_names);

#define ITEM(name, NAME, ...) {#name, ALGORITHM_##NAME},
#define FORCING(function, name, NAME, OWN, ...)                                                    \
    static const struct pvarium_item name##_names[] = {ITEM(auto, AUTO) ITEM(host, HOST)           \
                                                           ITEM(flat, FLAT) OWN(ITEM, )};          \
    static const struct pvarium_enum name##_algorithms =                                           \
        PVARIUM_ENUM("pvarium_" #name "_algorithm", name##_names);                                 \
    static int force_##name(const struct pvarium_change *change)                                   \
    {                                                                                              \
        return steer(change, COLLECTIVE_##NAME, change->integer > ALGORITHM_HOST);                 \
    }
EACH_COLLECTIVE(FORCING, )

#define FIELD(member) PVARIUM_FIELD(struct coll_choice, member)
static const struct pvarium_field choice_fields[] = {FIELD(collective), FIELD(algorithm),
                                                     FIELD(is_forced), FIELD(ranks), FIELD(bytes)};

#define EQUAL " Must be equal on all ranks."
#define SCOPE PVARIUM_SCOPE_ALL_EQ
#define CHOSEN(algorithm, ALGORITHM, function, name, NAME, how)                                    \
    PVARIUM_PVAR(PVARIUM_COUNTER, "coll_" #name "_" #algorithm,                                    \
                 &coll_counts.chosen[COLLECTIVE_##NAME][ALGORITHM_##ALGORITHM], "calls",           \
                 "Calls of MPI_" #function " that ran " how "."),
#define CHOSEN_OWN(algorithm, ...) CHOSEN(algorithm, __VA_ARGS__, "pvarium's " #algorithm)
#define ROWS_OF(function, name, NAME, OWN, ...)                                                    \
    CHOSEN(host, HOST, function, name, NAME, "the MPI library's algorithm, with no selection")     \
    CHOSEN(flat, FLAT, function, name, NAME, "the MPI library's algorithm, by choice")             \
    CHOSEN(inter, INTER, function, name, NAME,                                                     \
           "the MPI library's algorithm, by choice, on an intercommunicator")                      \
    OWN(CHOSEN_OWN, function, name, NAME)                                                          \
    PVARIUM_CVAR_ENUM(SCOPE, "PVARIUM_" #NAME "_ALGORITHM",                                        \
                      &coll_settings.forced[COLLECTIVE_##NAME], &name##_algorithms, force_##name,  \
                      "Forces the algorithm of MPI_" #function                                     \
                      ", or leaves it to PVARIUM_COLL (auto)." EQUAL),
#define SWITCH(function, NAME)                                                                     \
    PVARIUM_CVAR_BOOL(SCOPE, "PVARIUM_" #NAME "_HIERARCHY",                                        \
                      &coll_settings.allows_hierarchy_of[COLLECTIVE_##NAME], note_write,           \
                      "Let selection choose node-aware algorithms for MPI_" #function "." EQUAL)
#define CAP(function, NAME)                                                                        \
    PVARIUM_CVAR_INT(SCOPE, "PVARIUM_" #NAME "_HIERARCHY_MAX_BYTES",                               \
                     &coll_settings.hierarchy_max_bytes[COLLECTIVE_##NAME], 0, INT64_MAX,          \
                     note_write,                                                                   \
                     "Selection chooses flat for a longer MPI_" #function ". 0 for no cap." EQUAL)
#define STAGES(name, how)                                                                          \
    PVARIUM_PVAR(PVARIUM_COUNTER, "node_stages_" #name, &coll_counts.stages_##name, "stages",      \
                 "Stages of node-aware collectives that ran on this rank's node " how ".")

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_coll", "pvarium", "The algorithms of blocking collectives."),
    PVARIUM_CVAR_ENUM(
        SCOPE, COLL_MODE_CVAR, &coll_settings.mode, &modes, change_mode,
        "Who chooses the algorithms of blocking collectives: the MPI library (host) or "
        "pvarium (select), which changes the order of floating-point sums." EQUAL),
    PVARIUM_CVAR_STRING(SCOPE | PVARIUM_BEFORE_INIT, RULES_CVAR, coll_settings.rules_path, NULL,
                        "A file that names algorithms by size and communicator, as pvarium bench "
                        "--like writes it. Rank 0 reads it for all." EQUAL),
    PVARIUM_CVAR_BOOL(SCOPE, "PVARIUM_COLL_HIERARCHY", &coll_settings.allows_hierarchy, note_write,
                      "Let selection choose node-aware algorithms at all." EQUAL),
    SWITCH(Barrier, BARRIER),
    SWITCH(Bcast, BCAST),
    SWITCH(Reduce, REDUCE),
    SWITCH(Allreduce, ALLREDUCE),
    SWITCH(Scan, SCAN),
    SWITCH(Allgather, ALLGATHER),
    SWITCH(Alltoall, ALLTOALL),
    CAP(Bcast, BCAST),
    CAP(Reduce, REDUCE),
    CAP(Allreduce, ALLREDUCE),
    PVARIUM_CVAR_INT(SCOPE, "PVARIUM_BCAST_SHORT_BYTES", &coll_settings.bcast_short_bytes, 0,
                     INT64_MAX, note_write,
                     "Selection chooses hierarchical for a shorter MPI_Bcast." EQUAL),
    PVARIUM_CVAR_INT(SCOPE, "PVARIUM_BCAST_MIN_RANKS", &coll_settings.bcast_min_ranks, 0, INT_MAX,
                     note_write,
                     "Selection chooses hierarchical for an MPI_Bcast of fewer ranks." EQUAL),
    PVARIUM_CVAR_INT(SCOPE, "PVARIUM_BCAST_LONG_BYTES", &coll_settings.bcast_long_bytes, 0,
                     INT64_MAX, note_write,
                     "Otherwise, selection chooses root_node_first for a shorter MPI_Bcast among a "
                     "power of two of ranks." EQUAL),
    PVARIUM_CVAR_BOOL(
        SCOPE, "PVARIUM_COLL_SHARED_MEMORY", &coll_settings.uses_shared_memory, note_write,
        "Run the stages on a node in shared memory, and not by the MPI library's call." EQUAL),
    PVARIUM_CVAR_INT(SCOPE, "PVARIUM_BCAST_SHARED_MAX_BYTES", &coll_settings.bcast_shared_max_bytes,
                     0, INT_MAX, note_write,
                     "A longer broadcast on a node is the MPI library's call." EQUAL),
    STAGES(in_memory, "in shared memory"),
    STAGES(by_host, "as the MPI library's call"),
    STAGES(by_messages, "by messages, where the MPI library's call cannot be used"),
    PVARIUM_EVENT("coll_algorithm_chosen", &coll_counts.event, choice_fields,
                  "A blocking collective has run. collective is its place among the "
                  "PVARIUM_*_ALGORITHM cvars, from 0. algorithm is a value of their enums, or 3 "
                  "for inter. bytes is the size that the choice rested on, or -1."),
    EACH_COLLECTIVE(ROWS_OF, )};

const struct pvarium_table coll_table = PVARIUM_TABLE(OWN_PROVIDER, rows);

void coll_apply_rules(void)
{
    for (int i = 0; i < coll_rules.count; i++)
        coll_settings.ruled |= 1U << coll_rules.items[i].collective;
    are_rules_applied = true;
    steer(NULL, STEERED_BY_RULES, coll_rules.count > 0);
}

bool coll_may_run_own(void)
{
    if (are_rules_applied ? coll_rules.count > 0 : *coll_settings.rules_path)
        return true;
    for (enum collective collective = 0; collective < COLLECTIVES; collective++) {
        struct plan_settings settings = coll_plan_settings(collective);
        if (plan_needs_details(&settings, &(struct plan_problem){collective, .ranks = 2}))
            return true;
    }
    return false;
}

void coll_raise_choice(struct coll_choice choice)
{
    /* No lock is held here, so only other threads can trouble a callback. */
    pvarium_raise(&coll_counts.event, &choice,
                  traffic_is_serial() ? PVARIUM_REQUIRE_NONE : PVARIUM_REQUIRE_THREAD_SAFE);
}
