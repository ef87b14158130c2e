#include "modules/communicators/items.h"

#include "common/keymap.h"
#include "mpi/comm.h"
#include "mpi/mode.h"
#include "mpi/world.h"
#include "record/heap.h"

enum {
    LONGEST_LIST = 256
};

static struct {
    pthread_mutex_t lock;
    struct keymap sites;
} makers = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* A long list ends in dots. */
static uint32_t add_members(const struct comm_state *state)
{
    char list[LONGEST_LIST];
    struct text text = TEXT_IN(list);
    if (state->is_inter || state->peers.are_threads || state->peers.outsiders > 0 ||
        !members_print(&state->peers, &text))
        return 0;
    if (!text_fits(&text))
        memcpy(list + sizeof list - sizeof "...", "...", sizeof "...");
    return heap_text(list, HEAP_FOR_NAMES);
}

static uint32_t add_item(MPI_Comm comm, const struct comm_state *state)
{
    char name[MPI_MAX_OBJECT_NAME] = "";
    pmpi.Comm_get_name(comm, name, &(int){0});
    const void *maker = *name ? NULL : keymap_find(&makers.sites, HANDLE_KEY(comm));
    const struct comm_item model = {.name = *name ? heap_text(name, HEAP_FOR_NAMES) : 0,
                                    .maker = maker ? heap_reference_of(maker) : 0,
                                    .size = (uint32_t)members_count(&state->peers),
                                    .members = add_members(state)};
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

uint32_t comm_item_if_profiled(MPI_Comm comm)
{
    return traffic_is_profiled() ? comm_item_of(comm) : 0;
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
