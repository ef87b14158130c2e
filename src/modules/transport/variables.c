#include "modules/transport/variables.h"

#include "common/cvar_names.h"
#include "common/rangeset.h"
#include "modules/transport/channels.h"
#include "modules/transport/map.h"
#include "mpi/comm.h"
#include "mpit/registry/labels.h"

#include <limits.h>
#include <sys/param.h>

static int mode, display, most_hosts = DISPLAY_DEFAULT_MOST_HOSTS;

enum map_mode map_mode(void)
{
    return (enum map_mode)pvarium_load(&mode);
}

enum map_display map_display(void)
{
    return (enum map_display)pvarium_load(&display);
}

int map_most_hosts(void)
{
    return pvarium_load(&most_hosts);
}

static int host_count(void)
{
    return map_peer_table() ? map_peer_table()->directory.hosts.nodes : 0;
}

static int read_host_count(const struct pvarium_query *query, int *count)
{
    (void)query;
    *count = host_count();
    return PVARIUM_OK;
}

static int read_own_host(const struct pvarium_query *query, int *number)
{
    (void)query;
    *number = map_peer_table() ? map_peer_table()->directory.own_host : -1;
    return PVARIUM_OK;
}

static int read_peer_methods(const struct pvarium_query *query, int *numbers)
{
    const struct comm_state *state = comm_state_if_mapped(*(const MPI_Comm *)query->comm);
    if (!state)
        return PVARIUM_INVALID;
    const struct peer_table *table = map_peer_table();
    struct survey survey = table ? peer_table_survey(table) : (struct survey){0};
    for (int rank = 0; rank < query->count; rank++)
        numbers[rank] =
            table ? peer_table_method_to(&survey, members_world_rank(&state->peers, rank))->number
                  : method_unknown.number;
    return PVARIUM_OK;
}

static int read_peer_hosts(const struct pvarium_query *query, int *numbers)
{
    const struct comm_state *state = comm_state_if_mapped(*(const MPI_Comm *)query->comm);
    if (!state)
        return PVARIUM_INVALID;
    const struct directory *directory = map_peer_table() ? &map_peer_table()->directory : NULL;
    for (int rank = 0; rank < query->count; rank++) {
        int world_rank = members_world_rank(&state->peers, rank);
        numbers[rank] = directory && world_rank >= 0 && world_rank < directory->size
                            ? directory->hosts.node_of[world_rank]
                            : -1;
    }
    return PVARIUM_OK;
}

static void print_host_name(struct text *text)
{
    if (map_peer_table())
        text_append(text, "%s", map_peer_table()->host_name);
}

static void print_host_ranks(struct text *text)
{
    if (!map_peer_table())
        return;
    const struct directory *directory = &map_peer_table()->directory;
    int count;
    const int *ranks = directory_ranks_of(directory, directory->own_host, &count);
    struct range_writer writer = {.text = text};
    for (int i = 0; i < count; i++)
        range_writer_add(&writer, ranks[i], ranks[i]);
    range_writer_finish(&writer);
}

static void print_layer(struct text *text)
{
    const struct peer_table *table = map_peer_table();
    text_append(text, "%s", table && table->layer ? table->layer : "unknown");
}

static void print_links(struct text *text)
{
    if (map_peer_table())
        peer_table_print_links(map_peer_table(), text);
}

static void print_methods(struct text *text)
{
    for (const struct method *method = &method_unused; method;
         method = method_after(channels_methods(), method))
        method_print_line(method, text);
}

/* Only MPI_Init changes these texts. */
static size_t growth_at_init(void)
{
    return map_peer_table() ? 0 : 4096;
}

/* Room for a few dozen more. A new handle always has room for all that there are. */
static size_t growth_of_methods(void)
{
    return 4096;
}

/* And for each host to stand under two of them. */
static size_t growth_of_links(void)
{
    return growth_of_methods() + 2 * sizeof "1000000" * (size_t)host_count();
}

struct map_text {
    void (*print)(struct text *text);
    size_t (*growth)(void); /* by how many bytes the printed text may yet grow */
};

static int measure_text(const struct pvarium_query *query)
{
    const struct map_text *source = query->context;
    struct text measured = {0};
    source->print(&measured);
    size_t capacity = measured.length + source->growth() + 1;
    return (int)MIN(capacity, INT_MAX);
}

static int read_text(const struct pvarium_query *query, char *value)
{
    const struct map_text *source = query->context;
    struct text text = {.data = value, .size = (size_t)query->count};
    value[0] = '\0';
    source->print(&text);
    return text_fits(&text) ? PVARIUM_OK : PVARIUM_NO_MEMORY;
}

#define TEXT(name, print, growth, description)                                                     \
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, name, read_text, measure_text,                          \
                          (&(struct map_text){print, growth}), NULL, description)

static const struct pvarium_item mode_names[] = {
    {"auto", MAP_AUTO}, {"observe", MAP_OBSERVE}, {"probe", MAP_PROBE}};
static const struct pvarium_enum modes = PVARIUM_ENUM("pvarium_map_mode", mode_names);

static const struct pvarium_item display_names[] = {{"never", DISPLAY_NEVER},
                                                    {"init", DISPLAY_AT_INIT},
                                                    {"finalize", DISPLAY_AT_FINALIZE},
                                                    {"both", DISPLAY_AT_BOTH}};
static const struct pvarium_enum displays = PVARIUM_ENUM("pvarium_map_display", display_names);

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_map", "pvarium", "The transport behind each connection."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "map_hosts", read_host_count, NULL, NULL, "hosts",
        "Number of hosts in the job, as MPI_COMM_TYPE_SHARED groups ranks. 0 while there "
        "is no connection map: see PVARIUM_MAP."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC, "map_host", read_own_host, NULL, NULL, NULL,
        "Number of this rank's host, counted from 0 in the order of their lowest ranks. "
        "-1 while there is no connection map."),
    TEXT("map_host_name", print_host_name, growth_at_init, "Name of this rank's host."),
    TEXT("map_host_ranks", print_host_ranks, growth_at_init,
         "World ranks on this rank's host, as ranges such as 0-3,8."),
    TEXT("map_layer", print_layer, growth_at_init,
         "Transport layer that is observed: ucx, ofi, ob1 or unknown."),
    TEXT("map_links", print_links, growth_of_links,
         "How this rank has sent to each host, its own included. One line per method, with "
         "four tab-separated fields: host numbers as ranges, method, kind and evidence. A "
         "host on no line was sent nothing."),
    TEXT("map_methods", print_methods, growth_of_methods,
         "The methods that this rank knows, one per line, with three tab-separated fields: "
         "method, kind and evidence. It begins with n/a, unknown and self, and only grows."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC | PVARIUM_PER_COMM, "peer_method", read_peer_methods, comm_count_peers,
        NULL, NULL,
        "How this rank has sent to each rank of the communicator, or of its remote group, as the "
        "number of a line in map_methods: 0 is n/a, 1 unknown and 2 self."),
    PVARIUM_PVAR_CALLBACK(
        PVARIUM_GENERIC | PVARIUM_PER_COMM, "peer_host", read_peer_hosts, comm_count_peers, NULL,
        NULL,
        "The map_host of each rank of the communicator, or of its remote group. -1 for a process "
        "of another job, and while there is no connection map."),
    PVARIUM_CVAR_ENUM(
        PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_MAP", &mode, &modes, NULL,
        "When to keep the connection map: only for a dump or a display (auto), always "
        "(observe), or always and with all hosts connected first (probe). It needs "
        "pvarium on every rank. Must be equal on all ranks."),
    PVARIUM_CVAR_ENUM(
        PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_MAP_DISPLAY", &display, &displays,
        NULL,
        "When rank 0 prints the connection map on standard error: never, after probing in MPI_Init "
        "(init), in MPI_Finalize (finalize), or both. It needs pvarium on every rank. Must be "
        "equal on all ranks."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, "PVARIUM_MAP_MAX", &most_hosts, 0,
                     DISPLAY_LARGEST_MOST_HOSTS, NULL,
                     "Up to how many hosts PVARIUM_MAP_DISPLAY prints a full table. Up to three "
                     "times as many it prints letters, and beyond that no table."),
};

const struct pvarium_table map_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
