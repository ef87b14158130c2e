#include "coll/site.h"

#include "coll/quota.h"
#include "comm/world.h"
#include "host/survivors.h"
#include "host/together.h"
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

struct founding {
    MPI_Comm comm;
    const struct comm_state *state;
    struct card *cards;
    struct parent *spare;
    bool has_split_quota;
    /* What holds for all ranks. */
    bool have_tags, share_parent, have_room, can_split;
};

static int swap_cards(struct founding *founding, const struct site *site)
{
    const struct parent *parent = site->parent;
    struct card own = {.parent_id = parent ? parent->id : 0,
                       .spare_id = founding->spare ? random_word() | 1 : 0,
                       .address = {parent ? parent->rank : 0, site->tag},
                       .node = parent ? parent->node : 0,
                       .can_split = founding->has_split_quota};
    struct card *cards = founding->cards;
    int status =
        host.Allgather(&own, sizeof own, MPI_BYTE, cards, sizeof own, MPI_BYTE, founding->comm);
    founding->have_tags = founding->have_room = founding->can_split = status == MPI_SUCCESS;
    founding->share_parent = status == MPI_SUCCESS && parent;
    for (const struct card *card = cards; card < cards + founding->state->size; card++) {
        founding->have_tags &= card->address.tag >= 0;
        founding->share_parent &= card->parent_id == own.parent_id;
        founding->have_room &= card->spare_id != 0;
        founding->can_split &= card->can_split != 0;
    }
    return status;
}

static int find_parent(struct founding *founding, struct site *site)
{
    site->parent = parent_holding(&founding->state->peers);
    int status = swap_cards(founding, site);
    if (founding->have_tags && founding->share_parent)
        return status;
    parent_release(site->parent, true);
    site->parent = NULL;
    if (!founding->have_tags || !founding->have_room ||
        !parent_create(founding->spare, founding->cards[0].spare_id, founding->comm,
                       &founding->state->peers))
        return status;
    site->parent = founding->spare;
    founding->spare = NULL;
    return swap_cards(founding, site);
}

static bool lay_out(const struct founding *founding, struct site *site)
{
    int size = founding->state->size, rank = founding->state->rank;
    int *nodes = calloc((size_t)size, sizeof *nodes);
    site->addresses = calloc((size_t)size, sizeof *site->addresses);
    for (int i = 0; nodes && site->addresses && i < size; i++) {
        nodes[i] = founding->cards[i].node;
        site->addresses[i] = founding->cards[i].address;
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

static void split_by_node(struct founding *founding, struct site *site)
{
    if (!founding->can_split || site->layout.nodes == 1 || site->layout.widest == 1)
        return;
    if (host_split_quietly(founding->comm, site->node.members[0], &site->node_comm))
        founding->has_split_quota = false; /* the site has it now */
}

/* With no session open, the communicator is MPI_Init's, and cannot outlive MPI_COMM_SELF. */
static bool can_reduce_locally(void)
{
    return !host.quirks.reduce_local_needs_init || (world_is_open() && world_sole_era() != 0);
}

static int found(MPI_Comm comm, const struct comm_state *state, struct site *site,
                 struct card *cards)
{
    bool may_make_comms = !host.quirks.idup_holds_up_other_comms || !comm_may_be_under_way();
    struct founding founding = {.comm = comm,
                                .state = state,
                                .cards = cards,
                                .spare = may_make_comms ? parent_reserve() : NULL,
                                .has_split_quota = may_make_comms && quota_take(&node_comms)};
    site->tag = can_reduce_locally() ? parent_take_tag() : -1;
    int status = find_parent(&founding, site);
    if (status == MPI_SUCCESS && !site->parent)
        LOG_FIRST_TIME("some collectives will be the host's: %s",
                       can_reduce_locally() ? "no private communicator can be made"
                                            : "this MPI cannot reduce for pvarium in a session");
    else if (status == MPI_SUCCESS && !lay_out(&founding, site))
        status = MPI_ERR_NO_MEM;
    else if (status == MPI_SUCCESS)
        split_by_node(&founding, site);
    if (founding.has_split_quota)
        quota_give_back(&node_comms);
    parent_release(founding.spare, true);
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

int site_create(MPI_Comm comm, struct comm_state *state, bool is_mapped)
{
    /* A spawned or connected process may run without pvarium, or with other settings. */
    if (state->peers.outsiders > 0 || is_ending(comm))
        return MPI_SUCCESS;
    /* Our algorithms know neither threads as ranks, nor ranks that have failed. */
    if (state->peers.are_threads || host_tolerates_faults())
        return MPI_SUCCESS;
    struct site *site = malloc(sizeof *site);
    struct card *cards = calloc((size_t)state->size, sizeof *cards);
    int is_ready = is_mapped && site && cards, are_all_ready = false;
    int status = host_poll_ranks(comm, state->size, is_ready, &are_all_ready);
    if (status == MPI_SUCCESS && is_ready && are_all_ready) {
        *site = (struct site){.node_comm = MPI_COMM_NULL};
        state->site = site;
        status = found(comm, state, site, cards);
    } else {
        free(site);
    }
    free(cards);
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
