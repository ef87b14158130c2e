/* pvarium's own algorithms for blocking collectives, and the choice among them. */
#include "modules/module.h"
#include "common/log.h"
#include "modules/collectives/agreement.h"
#include "modules/collectives/choice.h"
#include "modules/collectives/gpu.h"
#include "modules/collectives/variables.h"
#include "mpi/comm.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"
#include "mpit/registry/stand_in.h"

/* A rank that lacks their cvars or the world's map could not follow the others. */
static bool can_take_part(void)
{
    return registry_provider_of(&coll_table) &&
           (!coll_may_run_own() || comm_state_of(MPI_COMM_WORLD));
}

/* The mode and the algorithms are the enums, and the first item of each leaves all to the MPI
 * library. */
static void give_up(void)
{
    for (size_t i = 0; i < coll_table.rows.count; i++) {
        struct stand_in room;
        struct registry_entry *cvar = stand_in_unless_published(&coll_table, i, &room);
        if (cvar && cvar->row.kind == PVARIUM_ROW_ENUM_)
            cvar_set(cvar, cvar->refcount.generation,
                     (struct pvarium_change){.integer = cvar->choices->items[0].value});
    }
}

static void start(struct job *job)
{
    if (!job->has_world)
        return;
    if (!job->is_apart && team_all_agree(job->team, can_take_part())) {
        agreement_reach(job->team);
    } else {
        if (!job->is_apart && coll_may_run_own())
            log_once_per_job("all collectives will be the MPI library's: a rank is out of memory");
        give_up();
    }
    coll_apply_rules();
    choice_prepare_world();
}

const struct module collectives_module = {
    .tables = {&coll_table}, .start = start, .note_load = gpu_note_load};
