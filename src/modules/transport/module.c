/* The transport behind each connection. */
#include "modules/module.h"
#include "common/log.h"
#include "modules/transport/channels.h"
#include "modules/transport/map.h"
#include "modules/transport/merge.h"
#include "modules/transport/observation.h"
#include "modules/transport/variables.h"

enum {
    WANTS_PROBES = DISPLAY_AT_BOTH + 1
};

static struct {
    unsigned agreed; /* the bits of a map_display, and WANTS_PROBES */
    struct peer_table table;
    _Atomic bool has_table;
} map;

void map_set_known_sends(struct known_sends known_sends)
{
    map.table.known_sends = known_sends;
}

enum map_display map_agreed_display(void)
{
    return (enum map_display)(map.agreed & DISPLAY_AT_BOTH);
}

void map_forget_probes(void)
{
    if (map.agreed & WANTS_PROBES)
        return;
    map.table.shows_probes = false;
    observation_forget_sends();
}

const struct peer_table *map_peer_table(void)
{
    return map.has_table ? &map.table : NULL;
}

static void make_table(MPI_Comm comm, bool probes)
{
    if (!peer_table_create(comm, &map.table)) {
        log_once_per_job("cannot set up the connection map: it will be unknown");
        return;
    }
    observation_forget_sends();
    if (probes) {
        probe_within_host(&map.table.directory, comm);
        probe_between_hosts(&map.table.directory, map.table.directory.hosts.nodes - 1, comm);
    }
    map.table.shows_probes = probes;
    map.has_table = true;
}

static void start(struct job *job)
{
    if (job->is_apart)
        return;
    unsigned wanted =
        (job->is_spawned ? 0 : map_display()) | (map_mode() == MAP_PROBE ? WANTS_PROBES : 0);
    map.agreed = team_common_bits(job->team, wanted);
    if (wanted & ~map.agreed & DISPLAY_AT_BOTH)
        log_once_per_job("no display of the map: another rank cannot or will not take part");
    /* Of all pvarium's own messages, only these are meant to be seen. */
    channels_overlook_thread(false);
    make_table(job->team.comm, map.agreed & (WANTS_PROBES | DISPLAY_AT_INIT));
    channels_overlook_thread(true);
    job->hosts = map.has_table ? &map.table.directory.hosts : NULL;
}

static void sample(struct buffer *part)
{
    if (!map.has_table)
        return;
    const struct directory *directory = &map.table.directory;
    transport_put_host(part,
                       &(struct host_entry){.host = directory->own_host,
                                            .host_count = directory->hosts.nodes,
                                            .name = map.table.host_name,
                                            .layer = map.table.layer ? map.table.layer : "unknown",
                                            .reporters = 1});
    int count;
    const int *ranks = directory_ranks_of(directory, directory->own_host, &count);
    size_t beginning = buffer_begin_bytes(part);
    for (int i = 0; i < count; i++)
        buffer_add_member(part, beginning, ranks[i]);
    buffer_end_bytes(part, beginning);

    buffer_put_int(part, directory->rank);
    beginning = buffer_begin_bytes(part);
    peer_table_put_links(&map.table, part);
    buffer_end_bytes(part, beginning);
}

const struct module transport_module = {.tables = {&map_table}, .start = start, .sample = sample};
