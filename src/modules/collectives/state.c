#include "modules/collectives/state.h"

#include "common/array.h"
#include "common/log.h"
#include "common/random.h"
#include "modules/collectives/quota.h"
#include "mpi/private_comm.h"
#include "mpi/survivors.h"
#include "mpi/world.h"

#include <stdlib.h>

static struct quota node_comms = {8};

static _Thread_local const struct ending {
    MPI_Comm comm;
    const struct ending *outer;
} * endings;

/* What each rank tells the others. */
struct card {
    uint64_t parent_id; /* or 0 */
    uint64_t spare_id;  /* for a new parent, or 0 if the rank has no room for one */
    struct address address;
    int node, can_split;
};

static bool is_ending(MPI_Comm comm)
{
    const struct ending *ending = endings;
    while (ending && ending->comm != comm)
        ending = ending->outer;
    return ending != NULL;
}

struct founding {
    MPI_Comm comm;
    const struct comm_state *state;
    struct card *cards;
    struct parent *spare;
    bool has_split_quota;
    /* What holds for all ranks. */
    bool have_tags, share_parent, have_room, can_split;
};

static int swap_cards(struct founding *founding, const struct coll_state *coll)
{
    const struct parent *parent = coll->parent;
    struct card own = {.parent_id = parent ? parent->id : 0,
                       .spare_id = founding->spare ? random_word() | 1 : 0,
                       .address = {parent ? parent->rank : 0, coll->tag},
                       .node = parent ? parent->node : 0,
                       .can_split = founding->has_split_quota};
    struct card *cards = founding->cards;
    int status =
        pmpi.Allgather(&own, sizeof own, MPI_BYTE, cards, sizeof own, MPI_BYTE, founding->comm);
    founding->have_tags = founding->have_room = founding->can_split = status == MPI_SUCCESS;
    founding->share_parent = status == MPI_SUCCESS && parent;
    ARRAY_FOR_EACH(card, cards, founding->state->size) {
        founding->have_tags &= card->address.tag >= 0;
        founding->share_parent &= card->parent_id == own.parent_id;
        founding->have_room &= card->spare_id != 0;
        founding->can_split &= card->can_split != 0;
    }
    return status;
}

static int find_parent(struct founding *founding, struct coll_state *coll)
{
    coll->parent = parent_holding(&founding->state->peers);
    int status = swap_cards(founding, coll);
    if (founding->have_tags && founding->share_parent)
        return status;
    parent_release(coll->parent, true);
    coll->parent = NULL;
    if (!founding->have_tags || !founding->have_room ||
        !parent_create(founding->spare, founding->cards[0].spare_id, founding->comm,
                       &founding->state->peers))
        return status;
    coll->parent = founding->spare;
    founding->spare = NULL;
    return swap_cards(founding, coll);
}

static bool lay_out(const struct founding *founding, struct coll_state *coll)
{
    int size = founding->state->size, rank = founding->state->rank;
    int *nodes = calloc((size_t)size, sizeof *nodes);
    coll->addresses = calloc((size_t)size, sizeof *coll->addresses);
    for (int i = 0; nodes && coll->addresses && i < size; i++) {
        nodes[i] = founding->cards[i].node;
        coll->addresses[i] = founding->cards[i].address;
    }
    struct layout *layout = &coll->layout;
    bool ok = nodes && coll->addresses && layout_create(size, nodes, coll->parent->size, layout);
    free(nodes);
    if (!ok)
        return false;
    int node = layout->node_of[rank];
    coll->node = coll->everyone =
        (struct group){coll->parent->comm, coll->addresses, NULL, size, rank};
    coll->node.members = layout_members(layout, node);
    coll->node.size = layout_node_size(layout, node);
    coll->node.rank = layout_offset_of(layout, rank);
    return true;
}

static void split_by_node(struct founding *founding, struct coll_state *coll)
{
    if (!founding->can_split || coll->layout.nodes == 1 || coll->layout.widest == 1)
        return;
    if (pmpi_split_quietly(founding->comm, coll->node.members[0], &coll->node_comm))
        founding->has_split_quota = false; /* the state has it now */
}

/* With no session open, the communicator is MPI_Init's, and cannot outlive MPI_COMM_SELF. */
static bool can_reduce_locally(void)
{
    return !pmpi.quirks.reduce_local_needs_init ||
           (world_is_open() && world_sole_generation() != 0);
}

static int found(MPI_Comm comm, const struct comm_state *state, struct coll_state *coll,
                 struct card *cards)
{
    bool may_make_comms = !pmpi.quirks.idup_holds_up_other_comms || !comm_may_be_under_way();
    struct founding founding = {.comm = comm,
                                .state = state,
                                .cards = cards,
                                .spare = may_make_comms ? parent_reserve() : NULL,
                                .has_split_quota = may_make_comms && quota_take(&node_comms)};
    coll->tag = can_reduce_locally() ? parent_take_tag() : -1;
    int status = find_parent(&founding, coll);
    if (status == MPI_SUCCESS && !coll->parent)
        LOG_FIRST_TIME("some collectives will be the MPI library's: %s",
                       can_reduce_locally() ? "no private communicator can be made"
                                            : "this MPI cannot reduce for pvarium in a session");
    else if (status == MPI_SUCCESS && !lay_out(&founding, coll))
        status = MPI_ERR_NO_MEM;
    else if (status == MPI_SUCCESS)
        split_by_node(&founding, coll);
    if (founding.has_split_quota)
        quota_give_back(&node_comms);
    parent_release(founding.spare, true);
    return status;
}

static void drop(struct comm_state *state, bool is_alive)
{
    struct coll_state *coll = state ? state->coll : NULL;
    if (!coll)
        return;
    state->coll = NULL;
    if (coll->segment_state == SEGMENT_READY)
        segment_destroy(&coll->segment);
    if (coll->node_comm != MPI_COMM_NULL) {
        quota_give_back(&node_comms);
        if (is_alive)
            pmpi.Comm_free(&coll->node_comm);
    }
    parent_release(coll->parent, is_alive);
    parent_give_back_tag(coll->tag);
    layout_clear(&coll->layout);
    free(coll->addresses);
    free(coll);
}

int coll_state_create(MPI_Comm comm, struct comm_state *state, bool is_mapped)
{
    /* A spawned or connected process may run without pvarium, or with other settings. */
    if (state->peers.outsiders > 0 || is_ending(comm))
        return MPI_SUCCESS;
    /* Our algorithms know neither threads as ranks, nor ranks that have failed. */
    if (state->peers.are_threads || pmpi_tolerates_faults())
        return MPI_SUCCESS;
    struct coll_state *coll = malloc(sizeof *coll);
    struct card *cards = calloc((size_t)state->size, sizeof *cards);
    int is_ready = is_mapped && coll && cards, are_all_ready = false;
    int status = pmpi_poll_ranks(comm, state->size, is_ready, &are_all_ready);
    if (status == MPI_SUCCESS && is_ready && are_all_ready) {
        *coll = (struct coll_state){.node_comm = MPI_COMM_NULL};
        state->coll = coll;
        status = found(comm, state, coll, cards);
    } else {
        free(coll);
    }
    free(cards);
    if (status != MPI_SUCCESS)
        drop(state, true);
    if (status == MPI_ERR_NO_MEM) /* the MPI library has raised any other */
        pmpi.Comm_call_errhandler(comm, status);
    return status;
}

void coll_state_destroy(MPI_Comm comm)
{
    drop(comm_state_if_mapped(comm), true);
}

void coll_state_abandon(MPI_Comm comm)
{
    drop(comm_state_if_mapped(comm), false);
}

int coll_state_end_comm(MPI_Comm *comm, int (*end)(MPI_Comm *))
{
    const struct ending ending = {*comm, endings};
    endings = &ending;
    int status = end(comm);
    endings = ending.outer;
    return status;
}
