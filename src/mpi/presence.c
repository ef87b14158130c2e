#include "mpi/presence.h"

#include "common/array.h"
#include "common/hash.h"
#include "common/random.h"
#include "mpi/pmi.h"
#include "mpi/team.h"
#include "record/process.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct pmi *const stores[] = {&pmi_1, &pmi_x};
static void (*_Atomic abort_handler)(void);

void presence_note_load(const struct elf_object *object)
{
    for (int i = 0; abort_handler && i < ARRAY_LENGTH(stores); i++)
        stores[i]->attach(object, abort_handler);
}

static bool attach(const struct elf_object *object, void *unused)
{
    (void)unused;
    presence_note_load(object);
    return false;
}

void presence_announce(void (*on_abort)(void))
{
    if (!atomic_exchange(&abort_handler, on_abort))
        elf_visit(attach, NULL);
}

static enum presence find_in(const struct pmi *store, struct team world, bool *speaks)
{
    if (team_is_whole(world, store->has_key_of, speaks))
        return PRESENCE_OF_ALL;
    /* Of the ranks without a parent, the lowest of all is one. */
    for (int rank = 0; *speaks && rank < world.place; rank++)
        *speaks = !store->has_key_of(rank);
    return PRESENCE_OF_SOME;
}

enum presence presence_find(bool *speaks)
{
    struct team world = team_of(MPI_COMM_WORLD);
    *speaks = world.place == 0;
    for (int i = 0; i < ARRAY_LENGTH(stores); i++)
        if (stores[i]->has_put())
            return find_in(stores[i], world, speaks);
    return world.size == 1 ? PRESENCE_OF_ALL : PRESENCE_UNKNOWN;
}

static uint64_t add_text(uint64_t hash, const char *text)
{
    return text ? hash_add(hash, text, strlen(text) + 1) : hash;
}

int64_t presence_token(int ranks)
{
    if (ranks == 1)
        return (int64_t)(random_word() >> 1);
    /* Open MPI 4's names of jobs come back, but this key is random. */
    static const char *const variables[] = {"OMPI_MCA_orte_precondition_transports", "PALS_APID",
                                            "PMI_JOBID", "SLURM_RESTART_COUNT"};
    uint64_t hash = HASH_START;
    for (int i = 0; i < ARRAY_LENGTH(stores); i++)
        hash = add_text(hash, stores[i]->job_name());
    for (int i = 0; i < ARRAY_LENGTH(variables); i++)
        hash = add_text(hash, getenv(variables[i]));
    /* With no name from the launcher, only the children of one parent can find each other. */
    if (hash == HASH_START)
        hash = hash_mix(hash, (uint64_t)getppid()) ^ process_identity().space;
    return (int64_t)(hash >> 1);
}
