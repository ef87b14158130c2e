#include "coll/site.h"

#include "coll/quota.h"
#include "comm/world.h"
#include "util/log.h"
#include "util/random.h"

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

struct meeting {
    MPI_Comm comm;
    const struct comm_state *state;
    struct card *cards;
    struct parent *spare;
    bool has_split_quota;
    /* What holds for all ranks. */
    bool have_tags, share_parent, have_room, can_split;
};

static int swap_cards(struct meeting *meeting, const struct site *site)
{
    const struct parent *parent = site->parent;
    struct card own = {.parent_id = parent ? parent->id : 0,
                       .spare_id = meeting->spare ? random_word() | 1 : 0,
                       .address = {parent ? parent->rank : 0, site->tag},
                       .node = parent ? parent->node : 0,
                       .can_split = meeting->has_split_quota};
    struct card *cards = meeting->cards;
    int status =
        host.Allgather(&own, sizeof own, MPI_BYTE, cards, sizeof own, MPI_BYTE, meeting->comm);
    meeting->have_tags = meeting->have_room = meeting->can_split = status == MPI_SUCCESS;
    meeting->share_parent = status == MPI_SUCCESS && parent;
    for (const struct card *card = cards; card < cards + meeting->state->size; card++) {
        meeting->have_tags &= card->address.tag >= 0;
        meeting->share_parent &= card->parent_id == own.parent_id;
        meeting->have_room &= card->spare_id != 0;
        meeting->can_split &= card->can_split != 0;
    }
    return status;
}

static int find_parent(struct meeting *meeting, struct site *site)
{
    site->parent = parent_holding(&meeting->state->peers);
    int status = swap_cards(meeting, site);
    if (meeting->have_tags && meeting->share_parent)
        return status;
    parent_release(site->parent, true);
    site->parent = NULL;
    if (!meeting->have_tags || !meeting->have_room ||
        !parent_create(meeting->spare, meeting->cards[0].spare_id, meeting->comm,
                       &meeting->state->peers))
        return status;
    site->parent = meeting->spare;
    meeting->spare = NULL;
    return swap_cards(meeting, site);
}

static bool lay_out(const struct meeting *meeting, struct site *site)
{
    int size = meeting->state->size, rank = meeting->state->rank;
    int *nodes = calloc((size_t)size, sizeof *nodes);
    site->addresses = calloc((size_t)size, sizeof *site->addresses);
    for (int i = 0; nodes && site->addresses && i < size; i++) {
        nodes[i] = meeting->cards[i].node;
        site->addresses[i] = meeting->cards[i].address;
    }
    struct layout *layout = &site->layout;
    bool ok = nodes && site->addresses && layout_create(size, nodes, site->parent->size, layout);
    free(nodes);
    if (!ok)
        return false;
    int node = layout->node_of[rank];
    site->node = site->everyone =
        (struct group){site->parent->comm, site->addresses, NULL, size, rank};
    site->node.members = layout_members(layout, node);
    site->node.size = layout_node_size(layout, node);
    site->node.rank = layout_offset_of(layout, rank);
    return true;
}

static void split_by_node(struct meeting *meeting, struct site *site)
{
    if (!meeting->can_split || site->layout.nodes == 1 || site->layout.widest == 1)
        return;
    if (host_split_quietly(meeting->comm, site->node.members[0], &site->node_comm))
        meeting->has_split_quota = false; /* the site has it now */
}

/* With no session open, the communicator is MPI_Init's, and cannot outlive MPI_COMM_SELF. */
static bool can_reduce_locally(void)
{
    return !host.quirks.reduce_local_needs_init || (world_is_open() && world_sole_era() != 0);
}

static int meet(MPI_Comm comm, const struct comm_state *state, struct site *site)
{
    bool may_make_comms = !host.quirks.idup_holds_up_other_comms || !comm_may_be_under_way();
    struct meeting meeting = {.comm = comm,
                              .state = state,
                              .cards = calloc((size_t)state->size, sizeof(struct card)),
                              .spare = may_make_comms ? parent_reserve() : NULL,
                              .has_split_quota = may_make_comms && quota_take(&node_comms)};
    site->tag = can_reduce_locally() ? parent_take_tag() : -1;
    int status = meeting.cards ? find_parent(&meeting, site) : MPI_ERR_NO_MEM;
    if (status == MPI_SUCCESS && !site->parent)
        LOG_FIRST_TIME("some collectives will be the host's: %s",
                       can_reduce_locally() ? "no private communicator can be made"
                                            : "this MPI cannot reduce for pvarium in a session");
    else if (status == MPI_SUCCESS && !lay_out(&meeting, site))
        status = MPI_ERR_NO_MEM;
    else if (status == MPI_SUCCESS)
        split_by_node(&meeting, site);
    if (meeting.has_split_quota)
        quota_give_back(&node_comms);
    parent_release(meeting.spare, true);
    free(meeting.cards);
    return status;
}

static void drop(struct comm_state *state, bool is_alive)
{
    struct site *site = state ? state->site : NULL;
    if (!site)
        return;
    state->site = NULL;
    if (site->board_state == BOARD_READY)
        board_destroy(&site->board);
    if (site->node_comm != MPI_COMM_NULL) {
        quota_give_back(&node_comms);
        if (is_alive)
            host.Comm_free(&site->node_comm);
    }
    parent_release(site->parent, is_alive);
    parent_give_back_tag(site->tag);
    layout_clear(&site->layout);
    free(site->addresses);
    free(site);
}

int site_create(MPI_Comm comm, struct comm_state *state)
{
    /* A spawned or connected process may run without pvarium, or with other settings. */
    if (state->peers.outsiders > 0 || is_ending(comm))
        return MPI_SUCCESS;
    int status = MPI_ERR_NO_MEM;
    state->site = malloc(sizeof *state->site);
    if (state->site) {
        *state->site = (struct site){.node_comm = MPI_COMM_NULL};
        status = meet(comm, state, state->site);
    }
    if (status != MPI_SUCCESS)
        drop(state, true);
    if (status == MPI_ERR_NO_MEM) /* the host has raised any other */
        host.Comm_call_errhandler(comm, status);
    return status;
}

void site_destroy(MPI_Comm comm)
{
    drop(comm_state_if_mapped(comm), true);
}

void site_abandon(MPI_Comm comm)
{
    drop(comm_state_if_mapped(comm), false);
}

int site_end_comm(MPI_Comm *comm, int (*end)(MPI_Comm *))
{
    const struct ending ending = {*comm, endings};
    endings = &ending;
    int status = end(comm);
    endings = ending.outer;
    return status;
}
