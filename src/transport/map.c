#include "transport/map.h"

#include "transport/outlook.h"
#include "util/log.h"

static _Atomic int mode;

/* Set once, and kept so that the map can be read after MPI_Finalize. */
static const struct outlook *_Atomic outlook;

enum map_mode map_mode(void)
{
    return (enum map_mode)mode;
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

static int read_host_count(void)
{
    return outlook ? outlook->host_count : 0;
}

static int read_own_host(void)
{
    return outlook ? outlook->own_host : -1;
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
    return 4096 + 2 * sizeof "1000000" * (size_t)read_host_count();
}

static const struct pvar pvars[] = {
    PVAR_INTEGER("map_hosts", read_host_count, "hosts",
                 "Number of hosts in the job, as MPI_COMM_TYPE_SHARED groups ranks. 0 while there "
                 "is no connection map: see PVARIUM_MAP."),
    PVAR_INTEGER("map_host", read_own_host, "none",
                 "Number of this rank's host, counted from 0 in the order of their lowest ranks. "
                 "-1 while there is no connection map."),
    PVAR_TEXT("map_host_name", print_host_name, growth_at_init, "Name of this rank's host."),
    PVAR_TEXT("map_host_ranks", print_host_ranks, growth_at_init,
              "World ranks on this rank's host, as ranges such as 0-3,8."),
    PVAR_TEXT("map_layer", print_layer, growth_at_init,
              "Transport layer that is observed: ucx, or unknown."),
    PVAR_TEXT("map_links", print_links, growth_of_links,
              "How this rank has sent to each host, its own included. One line per method, with "
              "four tab-separated fields: host numbers as ranges, method, kind and evidence. A "
              "host on no line was sent nothing."),
};

static const char *const mode_names[] = {
    [MAP_AUTO] = "auto", [MAP_OBSERVE] = "observe", [MAP_PROBE] = "probe"};
static const struct choices modes = {"pvarium_map_mode", mode_names, ARRAY_LENGTH(mode_names)};

static const struct cvar cvars[] = {
    {.name = "PVARIUM_MAP",
     .description = "When to keep the connection map: only if a dump is asked for (auto), always "
                    "(observe), or always and with all hosts connected first (probe). It needs "
                    "pvarium on every rank. Must be equal on all ranks, and set before MPI_Init.",
     .scope = CVAR_EQUAL_ON_ALL_RANKS,
     .fixed_by_init = true,
     .choices = &modes,
     .number = &mode},
};

const struct category map_category = {.name = "pvarium_map",
                                      .description = "The transport behind each connection.",
                                      CATEGORY_PVARS(pvars),
                                      CATEGORY_CVARS(cvars)};
