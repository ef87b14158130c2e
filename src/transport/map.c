#include "transport/map.h"

#include "registry/labels.h"
#include "transport/outlook.h"
#include "util/log.h"

#include <limits.h>
#include <sys/param.h>

static int mode;

/* Set once, and kept so that the map can be read after MPI_Finalize. */
static const struct outlook *_Atomic outlook;

enum map_mode map_mode(void)
{
    return (enum map_mode)pvarium_load(&mode);
}

void map_start(MPI_Comm comm, bool probe)
{
    struct census census;
    if (census_take(comm, ucx_observer_own_worker_id(), &census)) {
        host_all_agree(census.node, true); /* the barrier that outlook_create looks back on */
        const struct outlook *created = outlook_create(&census);
        ucx_observer_forget_use();
        outlook = created;
        if (probe)
            census_probe(&census);
    }
    census_clear(&census);
    if (!outlook)
        log_once_per_job("cannot set up the connection map: it will be unknown");
}

static int host_count(void)
{
    return outlook ? outlook->host_count : 0;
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
    *number = outlook ? outlook->own_host : -1;
    return PVARIUM_OK;
}

static void print_host_name(struct text *text)
{
    if (outlook)
        text_append(text, "%s", outlook->host_name);
}

static void print_host_ranks(struct text *text)
{
    if (outlook)
        rangeset_print(&outlook->host_ranks, text);
}

static void print_layer(struct text *text)
{
    text_append(text, "%s", outlook && outlook->sees_ucx ? "ucx" : "unknown");
}

static void print_links(struct text *text)
{
    if (outlook)
        outlook_print_links(outlook, text);
}

/* Only MPI_Init changes these texts. */
static size_t growth_at_init(void)
{
    return outlook ? 0 : 4096;
}

/* Room for the names of a few dozen methods, and for each host to stand under two of them. */
static size_t growth_of_links(void)
{
    return 4096 + 2 * sizeof "1000000" * (size_t)host_count();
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
         "Transport layer that is observed: ucx, or unknown."),
    TEXT("map_links", print_links, growth_of_links,
         "How this rank has sent to each host, its own included. One line per method, with "
         "four tab-separated fields: host numbers as ranges, method, kind and evidence. A "
         "host on no line was sent nothing."),
    PVARIUM_CVAR_ENUM(
        PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_MAP", &mode, &modes, NULL,
        "When to keep the connection map: only if a dump is asked for (auto), always "
        "(observe), or always and with all hosts connected first (probe). It needs "
        "pvarium on every rank. Must be equal on all ranks, and set before MPI_Init."),
};

const struct pvarium_table map_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
