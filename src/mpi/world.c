#include "mpi/world.h"

#include "common/array.h"

#include <pthread.h>
#include <stdatomic.h>

static struct {
    atomic_bool is_open, has_met_outsiders;
    pthread_rwlock_t lock; /* borrowers read */
    /* The generation above the number of openers. Not under the lock, which borrowers hold while
     * they wait for the MPI library's: MPI_Finalize changes it with one of those held. */
    _Atomic uint64_t openings;
#if HAS_MPI_4_CALLS
    MPI_Session *sessions;
    int session_count;
#endif
} worlds = {.lock = PTHREAD_RWLOCK_INITIALIZER};

bool world_is_open(void)
{
    return worlds.is_open;
}

static void count_opener(int change)
{
    worlds.openings += (uint64_t)((INT64_C(1) << 32) + change);
}

void world_set_open(bool is_open)
{
    worlds.is_open = is_open;
    count_opener(is_open ? 1 : -1);
}

bool world_has_opener(void)
{
    return (uint32_t)worlds.openings > 0;
}

unsigned world_sole_generation(void)
{
    uint64_t openings = worlds.openings;
    return (uint32_t)openings == 1 ? (unsigned)(openings >> 32) : 0;
}

bool world_has_met_outsiders(void)
{
    return worlds.has_met_outsiders;
}

void world_note_outsiders(void)
{
    worlds.has_met_outsiders = true;
}

static bool find_world(MPI_Group *world)
{
    if (worlds.is_open)
        return pmpi.Comm_group(MPI_COMM_WORLD, world) == MPI_SUCCESS;
#if HAS_MPI_4_CALLS
    if (worlds.session_count > 0)
        return pmpi.Group_from_session_pset(worlds.sessions[0], "mpi://WORLD", world) ==
               MPI_SUCCESS;
#endif
    return false;
}

bool world_borrow(MPI_Group *world)
{
    pthread_rwlock_rdlock(&worlds.lock);
    if (find_world(world))
        return true;
    pthread_rwlock_unlock(&worlds.lock);
    return false;
}

void world_give_back(MPI_Group world)
{
    pmpi.Group_free(&world);
    pthread_rwlock_unlock(&worlds.lock);
}

#if HAS_MPI_4_CALLS
void world_add_session(MPI_Session session)
{
    pthread_rwlock_wrlock(&worlds.lock);
    MPI_Session *grown = array_grow(worlds.sessions, worlds.session_count, sizeof(MPI_Session));
    if (grown) {
        worlds.sessions = grown;
        grown[worlds.session_count++] = session;
    }
    count_opener(1);
    pthread_rwlock_unlock(&worlds.lock);
}

void world_remove_session(MPI_Session session)
{
    pthread_rwlock_wrlock(&worlds.lock);
    for (int i = 0; i < worlds.session_count; i++)
        if (worlds.sessions[i] == session) {
            worlds.sessions[i] = worlds.sessions[--worlds.session_count];
            count_opener(-1);
        }
    pthread_rwlock_unlock(&worlds.lock);
}
#endif
