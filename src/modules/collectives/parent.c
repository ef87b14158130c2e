#include "modules/collectives/parent.h"

#include "common/array.h"
#include "mpi/nodes.h"
#include "mpi/private_comm.h"
#include "mpi/tags.h"
#include "mpi/team.h"
#include "mpi/world.h"

enum {
    MOST_PARENTS = 8,
    PORTABLE_TAGS = 32768
};

static struct {
    /* Guards the references, the tags, and the setting of an id. Never held in a call of the MPI
     * library.
     */
    pthread_mutex_t lock;
    struct parent places[MOST_PARENTS];
    uint64_t births;
    uint64_t taken_tags[PORTABLE_TAGS / 64];
} parents = {.lock = PTHREAD_MUTEX_INITIALIZER, .taken_tags = {(1 << OWN_FIXED_TAGS) - 1}};

static bool holds_all(const struct parent *parent, const struct rankmap *wanted)
{
    for (int rank = 0, size = rankmap_size(wanted); rank < size; rank++)
        if (rankmap_translate(wanted, rank, parent->world_ranks) == RANKMAP_UNDEFINED)
            return false;
    return true;
}

/* The newest, since ranks that once offered different ones have then made that together. */
struct parent *parent_holding(const struct members *members)
{
    unsigned generation = world_sole_generation();
    struct parent *best = NULL;
    pthread_mutex_lock(&parents.lock);
    ARRAY_FOR_EACH(parent, parents.places, MOST_PARENTS)
        if (parent->id != 0 && generation != 0 && parent->generation == generation &&
            (!best || parent->birth > best->birth) && holds_all(parent, members->map))
            best = parent;
    if (best)
        best->references++;
    pthread_mutex_unlock(&parents.lock);
    return best;
}

struct parent *parent_reserve(void)
{
    struct parent *vacant = NULL;
    pthread_mutex_lock(&parents.lock);
    for (int i = 0; !vacant && i < MOST_PARENTS; i++)
        if (parents.places[i].references == 0)
            vacant = &parents.places[i];
    if (vacant)
        *vacant = (struct parent){.comm = MPI_COMM_NULL,
                                  .solo = MPI_COMM_NULL,
                                  .solo_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .references = 1};
    pthread_mutex_unlock(&parents.lock);
    return vacant;
}

static bool copy_map(const struct rankmap *map, struct rankmap **copy)
{
    int size = rankmap_size(map), *ranks = calloc((size_t)size, sizeof *ranks);
    for (int rank = 0; ranks && rank < size; rank++)
        ranks[rank] = rank;
    bool ok = ranks && rankmap_include(map, size, ranks, copy) == RANKMAP_OK;
    free(ranks);
    return ok;
}

static bool create_solo(struct parent *parent)
{
    MPI_Group all, one;
    if (pmpi.Comm_group(parent->comm, &all) != MPI_SUCCESS)
        return false;
    MPI_Comm solo = MPI_COMM_NULL;
    int status = pmpi.Group_incl(all, 1, &parent->rank, &one);
    if (status == MPI_SUCCESS) {
        status = pmpi.Comm_create_group(parent->comm, one, 0, &solo);
        pmpi.Group_free(&one);
    }
    pmpi.Group_free(&all);
    if (status != MPI_SUCCESS)
        return false;
    parent->solo = solo;
    return pmpi.Comm_set_errhandler(solo, MPI_ERRORS_RETURN) == MPI_SUCCESS;
}

bool parent_create(struct parent *parent, uint64_t id, MPI_Comm comm, const struct members *members)
{
    /* Not MPI_Comm_dup, which would run the user's copy callbacks. */
    if (!pmpi_split_quietly(comm, 0, &parent->comm))
        return false;
    MPI_Comm copy = parent->comm;
    pmpi.Comm_rank(copy, &parent->rank);
    pmpi.Comm_size(copy, &parent->size);
    parent->generation = world_sole_generation();
    bool is_ready = nodes_find_first_rank(copy, &parent->node) && create_solo(parent) &&
                    copy_map(members->map, &parent->world_ranks);
    if (!team_all_agree(team_of(copy), is_ready))
        return false;
    pthread_mutex_lock(&parents.lock);
    parent->id = id;
    parent->birth = ++parents.births;
    pthread_mutex_unlock(&parents.lock);
    return true;
}

void parent_release(struct parent *parent, bool is_alive)
{
    if (!parent)
        return;
    MPI_Comm comms[] = {MPI_COMM_NULL, MPI_COMM_NULL};
    pthread_mutex_lock(&parents.lock);
    if (--parent->references == 0) {
        comms[0] = parent->solo;
        comms[1] = parent->comm;
        rankmap_destroy(parent->world_ranks);
        parent->id = 0;
    }
    pthread_mutex_unlock(&parents.lock);
    for (int i = 0; is_alive && i < ARRAY_LENGTH(comms); i++)
        if (comms[i] != MPI_COMM_NULL)
            pmpi.Comm_free(&comms[i]);
}

int parent_take_tag(void)
{
    int tag = -1;
    pthread_mutex_lock(&parents.lock);
    for (int word = 0; tag < 0 && word < ARRAY_LENGTH(parents.taken_tags); word++) {
        if (parents.taken_tags[word] == UINT64_MAX)
            continue;
        tag = 64 * word + __builtin_ctzll(~parents.taken_tags[word]);
        parents.taken_tags[word] |= 1ULL << tag % 64;
    }
    pthread_mutex_unlock(&parents.lock);
    return tag;
}

void parent_give_back_tag(int tag)
{
    if (tag < 0)
        return;
    pthread_mutex_lock(&parents.lock);
    parents.taken_tags[tag / 64] &= ~(1ULL << tag % 64);
    pthread_mutex_unlock(&parents.lock);
}
