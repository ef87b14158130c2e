#include "modules/communicators/items.h"

#include "common/keymap.h"
#include "mpi/comm.h"
#include "mpi/world.h"
#include "record/heap.h"

static struct {
    pthread_mutex_t lock;
    struct keymap sites;
} makers = {.lock = PTHREAD_MUTEX_INITIALIZER};

static uint32_t add_item(MPI_Comm comm, const struct comm_state *state)
{
    char name[MPI_MAX_OBJECT_NAME] = "";
    pmpi.Comm_get_name(comm, name, &(int){0});
    const void *maker = *name ? NULL : keymap_find(&makers.sites, HANDLE_KEY(comm));
    const struct comm_item model = {.name = *name ? heap_text(name, HEAP_FOR_NAMES) : 0,
                                    .maker = maker ? heap_reference_of(maker) : 0,
                                    .size = (uint64_t)members_count(&state->peers)};
    const void *item = model.name == ITEM_REST
                           ? NULL
                           : heap_intern(ITEM_COMM, &model, sizeof model, HEAP_FOR_SITES);
    return heap_reference_of(item ? item
                                  : heap_intern(ITEM_COMM, &(struct comm_item){.name = ITEM_REST},
                                                sizeof model, HEAP_FOR_LAST_RESTS));
}

uint32_t comm_item_of(MPI_Comm comm)
{
    struct comm_state *state = comm_state_if_known(comm);
    if (!state && (comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF) && world_is_open())
        state = comm_state_of(comm);
    if (state && !state->item)
        state->item = add_item(comm, state);
    return state ? state->item : 0;
}

void comm_item_note_maker(MPI_Comm comm, uint32_t site)
{
    if (!site && !keymap_find(&makers.sites, HANDLE_KEY(comm)))
        return;
    pthread_mutex_lock(&makers.lock);
    keymap_take(&makers.sites, HANDLE_KEY(comm));
    if (site)
        keymap_put(&makers.sites, HANDLE_KEY(comm), heap_at(site));
    pthread_mutex_unlock(&makers.lock);
}
