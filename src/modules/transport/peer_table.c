#include "modules/transport/peer_table.h"

#include "common/rangeset.h"
#include "modules/transport/links.h"
#include "modules/transport/observation.h"

/* Whether a send went to no rank of the job, and so may have gone to any. */
static bool has_strays(const struct directory *directory)
{
    int untraced = channels_count_sent();
    const uint64_t *end = directory_addresses_of(directory, directory->size);
    for (const uint64_t *address = directory->addresses; untraced > 0 && address < end; address++)
        untraced -= channel_sent_by(*address) != NULL;
    return untraced > 0;
}

/* The first that was seen, of all methods or else of those equal to `wanted`. */
static const struct method *seen_method_to(const struct directory *directory, int rank,
                                           const struct method *wanted)
{
    for (int i = 0; i < directory->address_count; i++) {
        const struct method *seen = channel_sent_by(directory_addresses_of(directory, rank)[i]);
        if (seen && (!wanted || seen == wanted))
            return seen;
    }
    return NULL;
}

static const struct method *selected_method_to(const struct directory *directory, int rank)
{
    return channel_selected(*directory_addresses_of(directory, rank));
}

static bool has_seen_way_to(const struct directory *directory, int rank)
{
    return rank == directory->rank || seen_method_to(directory, rank, NULL) ||
           selected_method_to(directory, rank);
}

static bool sees_test_messages(const struct peer_table *table, MPI_Comm comm)
{
    const struct directory *directory = &table->directory;
    observation_forget_sends();
    probe_within_host(directory, comm);
    probe_between_hosts(directory, 1, comm);
    if (!table->layer || has_strays(directory) ||
        !has_seen_way_to(directory, probe_leader_at(directory, 1)))
        return false;
    if (!has_seen_way_to(directory, table->neighbours.after))
        observation_explain_bypass(directory);
    return has_seen_way_to(directory, table->neighbours.after);
}

bool peer_table_create(MPI_Comm comm, struct peer_table *table)
{
    struct addresses own;
    table->layer = observation_find_layer(&own);
    if (!directory_create(comm, &own, &table->directory))
        return false;
    pmpi.Get_processor_name(table->host_name, &(int){0});
    table->neighbours = probe_neighbours(&table->directory);
    if (!sees_test_messages(table, comm))
        table->layer = NULL;
    return true;
}

struct survey peer_table_survey(const struct peer_table *table)
{
    return (struct survey){.table = table,
                           .may_have_sent_to_any = table->known_sends.may_have_sent_to_any(),
                           .may_have_missed_sends = !table->layer || has_strays(&table->directory)};
}

static bool has_surely_sent_to(const struct peer_table *table, int rank)
{
    const struct directory *directory = &table->directory;
    bool are_leaders =
        directory_is_leader(directory, directory->rank) && directory_is_leader(directory, rank);
    bool is_probed =
        are_leaders || rank == table->neighbours.before || rank == table->neighbours.after;
    return (is_probed && table->shows_probes) || table->known_sends.has_sent_to(rank);
}

/* A layer that shows only its choice counts wherever the program may have sent. */
static const struct method *unseen_method_to(const struct survey *survey, int rank)
{
    const struct directory *directory = &survey->table->directory;
    bool has_sent = has_surely_sent_to(survey->table, rank);
    if (!has_sent && !survey->may_have_sent_to_any)
        return &method_unused;
    const struct method *selected = selected_method_to(directory, rank);
    if (selected)
        return selected;
    bool is_traceable = *directory_addresses_of(directory, rank) != 0;
    return has_sent || survey->may_have_missed_sends || !is_traceable ? &method_unknown
                                                                      : &method_unused;
}

const struct method *peer_table_method_to(const struct survey *survey, int world_rank)
{
    const struct directory *directory = &survey->table->directory;
    if (world_rank == directory->rank)
        return &method_self;
    if (world_rank < 0 || world_rank >= directory->size)
        return &method_unknown;
    const struct method *seen = seen_method_to(directory, world_rank, NULL);
    return seen ? seen : unseen_method_to(survey, world_rank);
}

/* A peer may be reached by several: through two cards, or by MPICH's shared memory and atomics. */
static bool is_reached_by(const struct survey *survey, int rank, const struct method *method)
{
    const struct directory *directory = &survey->table->directory;
    if (rank == directory->rank)
        return false;
    if (method == &method_unknown)
        return peer_table_method_to(survey, rank) == method;
    return seen_method_to(directory, rank, method) ||
           (selected_method_to(directory, rank) == method &&
            unseen_method_to(survey, rank) == method);
}

static bool is_host_reached_by(const struct survey *survey, int host, const struct method *method)
{
    const struct directory *directory = &survey->table->directory;
    int count;
    const int *ranks = directory_ranks_of(directory, host, &count);
    bool is_reached = method == &method_self && count == 1 && host == directory->own_host;
    for (int i = 0; !is_reached && i < count; i++)
        is_reached = is_reached_by(survey, ranks[i], method);
    return is_reached;
}

void peer_table_print_links(const struct peer_table *table, struct text *text)
{
    struct survey survey = peer_table_survey(table);
    for (const struct method *method = &method_unknown; method;
         method = method_after(channels_methods(), method)) {
        struct range_writer hosts = {.text = text};
        for (int host = 0; host < table->directory.hosts.nodes; host++)
            if (is_host_reached_by(&survey, host, method))
                range_writer_add(&hosts, host, host);
        range_writer_finish(&hosts);
        if (hosts.started) {
            text_append(text, "\t");
            method_print_line(method, text);
        }
    }
}

void peer_table_put_links(const struct peer_table *table, struct buffer *links)
{
    struct survey survey = peer_table_survey(table);
    for (const struct method *method = &method_unknown; method;
         method = method_after(channels_methods(), method)) {
        links_put_method(links, method);
        size_t beginning = buffer_begin_bytes(links);
        for (int host = 0; host < table->directory.hosts.nodes; host++)
            if (is_host_reached_by(&survey, host, method))
                buffer_add_member(links, beginning, host);
        buffer_end_bytes(links, beginning);
    }
}
