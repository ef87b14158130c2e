#include "mpi/comm.h"

#include "common/keymap.h"
#include "mpi/comm_table.h"

#include <stdatomic.h>
#include <stdlib.h>

static struct {
    /* Never held during a call to the MPI library, which may hold its own lock when it calls back.
     */
    pthread_mutex_t lock;
    struct keymap states;
    struct keymap promises;
    int promise_count;
    struct comm_state unmapped; /* its address stands for a communicator that is not yet in use */
} comms = {.lock = PTHREAD_MUTEX_INITIALIZER};

static uint64_t *add_to_comm_table(MPI_Comm comm, const struct comm_state *state)
{
    struct text measured = {0};
    struct comm_kind *kind = members_print(&state->peers, &measured)
                                 ? calloc(1, sizeof *kind + measured.length + 1)
                                 : NULL;
    if (!kind ||
        !members_print(&state->peers, &(struct text){kind->members, measured.length + 1, 0})) {
        free(kind);
        return comm_table_add(NULL);
    }
    kind->is_inter = state->is_inter;
    kind->size = rankmap_size(state->peers.map);
    kind->outside = state->peers.outsiders;
    kind->form = rankmap_form_name(rankmap_form(state->peers.map));
    pmpi.Comm_get_name(comm, kind->name, &(int){0});
    text_disarm(kind->name);
    return comm_table_add(kind);
}

/* A thread communicator answers nothing but its name yet, so its parent stands in for it. */
static struct comm_state *create(MPI_Comm comm, MPI_Comm named)
{
    struct comm_state *state = calloc(1, sizeof *state);
    if (!state)
        return NULL;
    int is_inter = 0;
    pmpi.Comm_test_inter(comm, &is_inter);
    state->is_inter = is_inter;
    state->mapped_by = pthread_self();
    pmpi.Comm_rank(comm, &state->rank);
    pmpi.Comm_size(comm, &state->size);
    MPI_Group group;
    if ((is_inter ? pmpi.Comm_remote_group : pmpi.Comm_group)(comm, &group) != MPI_SUCCESS ||
        !members_create(group, &state->peers)) {
        free(state);
        return NULL;
    }
    state->comm_table_counter = add_to_comm_table(named, state);
    return state;
}

static void destroy(struct comm_state *state)
{
    if (!state || state == &comms.unmapped || state->duplicates-- > 0)
        return;
    members_clear(&state->peers);
    free(state->neighbours);
    free(state);
}

struct comm_state *comm_state_if_mapped(MPI_Comm comm)
{
    struct comm_state *state = keymap_find(&comms.states, HANDLE_KEY(comm));
    return state != &comms.unmapped ? state : NULL;
}

/* Under the lock. */
static void drop_promise(MPI_Comm comm)
{
    if (keymap_take(&comms.promises, HANDLE_KEY(comm)))
        comms.promise_count--;
}

static struct comm_state *map_first_use(MPI_Comm comm)
{
    struct comm_state *created = create(comm, comm);
    if (!created)
        return NULL;
    pthread_mutex_lock(&comms.lock);
    drop_promise(comm);
    struct comm_state *state = comm_state_if_mapped(comm); /* by a quicker thread */
    if (!state && keymap_put(&comms.states, HANDLE_KEY(comm), created))
        state = created;
    pthread_mutex_unlock(&comms.lock);
    if (state != created) {
        comm_table_retract(created->comm_table_counter);
        destroy(created);
    }
    return state;
}

struct comm_state *comm_state_of(MPI_Comm comm)
{
    struct comm_state *state = comm_state_if_mapped(comm);
    return state ? state : map_first_use(comm);
}

struct comm_state *comm_state_if_known(MPI_Comm comm)
{
    struct comm_state *state = keymap_find(&comms.states, HANDLE_KEY(comm));
    return state == &comms.unmapped ? map_first_use(comm) : state;
}

int comm_world_rank_for_bystander(MPI_Comm comm, int rank)
{
    if (pthread_mutex_trylock(&comms.lock) != 0)
        return -1;
    const struct comm_state *state = comm_state_if_mapped(comm);
    int world_rank = state ? members_world_rank(&state->peers, rank) : -1;
    pthread_mutex_unlock(&comms.lock);
    return world_rank;
}

int comm_world_rank_if_named(MPI_Comm comm, int rank, uint32_t item)
{
    pthread_mutex_lock(&comms.lock);
    const struct comm_state *state = comm_state_if_mapped(comm);
    int world_rank =
        state && (!item || state->item == item) ? members_world_rank(&state->peers, rank) : -1;
    pthread_mutex_unlock(&comms.lock);
    return world_rank;
}

void comm_note_made(MPI_Comm comm)
{
    pthread_mutex_lock(&comms.lock);
    if (!keymap_find(&comms.states, HANDLE_KEY(comm)))
        keymap_put(&comms.states, HANDLE_KEY(comm), &comms.unmapped);
    pthread_mutex_unlock(&comms.lock);
}

void comm_note_promised(MPI_Comm comm)
{
    pthread_mutex_lock(&comms.lock);
    comms.promise_count += keymap_put(&comms.promises, HANDLE_KEY(comm), &comms.unmapped);
    pthread_mutex_unlock(&comms.lock);
}

bool comm_may_be_under_way(void)
{
    pthread_mutex_lock(&comms.lock);
    bool is_any = comms.promise_count > 0;
    pthread_mutex_unlock(&comms.lock);
    return is_any;
}

void comm_note_renamed(MPI_Comm comm)
{
    struct comm_state *state = comm_state_if_mapped(comm);
    if (!state)
        return;
    comm_table_retract(atomic_exchange(&state->comm_table_counter, add_to_comm_table(comm, state)));
    state->item = 0;
}

void comm_forget(MPI_Comm comm)
{
    pthread_mutex_lock(&comms.lock);
    drop_promise(comm);
    struct comm_state *state = keymap_take(&comms.states, HANDLE_KEY(comm));
    pthread_mutex_unlock(&comms.lock);
    destroy(state);
}

/* Takes a reference over. */
static void replace_state(MPI_Comm comm, struct comm_state *state)
{
    pthread_mutex_lock(&comms.lock);
    struct comm_state *before = keymap_find(&comms.states, HANDLE_KEY(comm));
    bool is_put = keymap_put(&comms.states, HANDLE_KEY(comm), state);
    pthread_mutex_unlock(&comms.lock);
    destroy(is_put ? before : state);
}

void comm_note_threads(MPI_Comm comm, MPI_Comm parent, const int *threads_of)
{
    struct comm_state *state = create(parent, comm);
    if (!state)
        return;
    members_make_threads(&state->peers, threads_of);
    replace_state(comm, state);
}

bool comm_has_threads(MPI_Comm comm)
{
    const struct comm_state *state = comm_state_if_mapped(comm);
    return state && state->peers.are_threads;
}

void comm_note_duplicate_of_threads(MPI_Comm comm, MPI_Comm original)
{
    struct comm_state *state = comm_state_if_mapped(original);
    state->duplicates++;
    replace_state(comm, state);
}

void comm_forget_own(MPI_Comm comm)
{
    pthread_mutex_lock(&comms.lock);
    struct comm_state *state = comm_state_if_mapped(comm);
    bool is_own = state && pthread_equal(state->mapped_by, pthread_self());
    state = is_own ? keymap_take(&comms.states, HANDLE_KEY(comm)) : NULL;
    pthread_mutex_unlock(&comms.lock);
    destroy(state);
}

int comm_count_peers(const struct pvarium_query *query)
{
    const struct comm_state *state = comm_state_of(*(const MPI_Comm *)query->comm);
    return state ? members_count(&state->peers) : -1;
}
