#include "modules/communicators/variables.h"

#include "mpi/comm.h"
#include "mpi/comm_table.h"
#include "mpit/registry/labels.h"

enum {
    ROOM_TO_GROW = 16384
};

int comm_count_peers(const struct pvarium_query *query)
{
    const struct comm_state *state = comm_state_of(*(const MPI_Comm *)query->comm);
    return state ? members_count(&state->peers) : -1;
}

static int measure_comm_table(const struct pvarium_query *query)
{
    (void)query;
    struct text measured = {0};
    comm_table_print(&measured);
    return (int)measured.length + ROOM_TO_GROW;
}

static int read_comm_table(const struct pvarium_query *query, char *value)
{
    struct text text = {.data = value, .size = (size_t)query->count};
    value[0] = '\0';
    comm_table_print(&text);
    return text_fits(&text) ? PVARIUM_OK : PVARIUM_NO_MEMORY;
}

#define MAPS(name, form, what)                                                                     \
    PVARIUM_PVAR(PVARIUM_LEVEL, name, &rankmap_totals.maps[form], "maps",                          \
                 "Live rank maps of communicators and windows that are " what ".")

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_comm", "pvarium", "Communicators and their maps to world ranks."),
    MAPS("rankmap_strided", RANKMAP_STRIDED, "an offset and a stride"),
    MAPS("rankmap_ranges", RANKMAP_RANGES, "runs of consecutive ranks"),
    MAPS("rankmap_bitmap", RANKMAP_BITMAP, "a bit for each world rank"),
    MAPS("rankmap_dense", RANKMAP_DENSE, "a plain list"),
    PVARIUM_PVAR(PVARIUM_LEVEL, "rankmap_bytes", &rankmap_totals.bytes, "bytes",
                 "Memory in the live rank maps."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "comm_list", read_comm_table, measure_comm_table, NULL, NULL,
        "The communicators that this rank has communicated on, freed ones included. Alike ones "
        "share a line, with seven tab-separated fields: their number, intra or inter, size, "
        "members outside the job, form of the rank map, world ranks and name."),
    PVARIUM_PVAR(PVARIUM_LEVEL, "comm_unlisted", &comm_table_unlisted, "communicators",
                 "Communicators that are not in comm_list, which holds 256 lines and 1 MiB."),
};

const struct pvarium_table communicators_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
