#include "modules/waits/waits.h"

#include "mpi/comm.h"
#include "record/activity.h"
#include "record/heap.h"

static int world_rank_of(const struct activity *activity, const struct usage_item *posted)
{
    MPI_Comm comm;
    memcpy(&comm, &(uint64_t){activity->comm.wide}, sizeof(MPI_Comm));
    if (comm == MPI_COMM_WORLD)
        return activity->peer;
    /* A request may outlive its communicator, whose handle then names another. */
    return comm_world_rank_if_named(comm, activity->peer, posted ? posted->key.comm : 0);
}

void waits_add(const struct activity *activity, uint64_t nanoseconds)
{
    if (activity->comm.wide == 0 || activity->peer == MPI_PROC_NULL)
        return;
    uint32_t site = activity_request_site(activity->call);
    const struct usage_item *posted = site ? heap_at(site) : NULL;
    int rank = world_rank_of(activity, posted);
    struct wait_item model = {.peer = rank >= 0 && rank != MEMBER_OUTSIDE ? rank : PEER_NONE};
    if (posted && activity->peer == MPI_UNDEFINED)
        model = (struct wait_item){
            .peer = PEER_NONE, .comm = posted->key.comm, .function = posted->key.function};
    struct wait_item *item = heap_intern(ITEM_WAIT, &model, sizeof model, HEAP_FOR_SITES);
    if (!item)
        item = heap_intern(ITEM_WAIT, &(struct wait_item){.peer = PEER_NONE}, sizeof model,
                           HEAP_FOR_LAST_RESTS);
    if (item)
        pvarium_add(&item->nanoseconds, nanoseconds);
}
